import sys

import pytest

from bot.store.address import describe, libpq_options, read_address
from bot.store.errors import UnusableDatabase

MISTYPED = [
    "postgresql:/me:hunter2@db/games",
    "postgresql:me:hunter2@db/games",
    "postgresql//me:hunter2@db/games",
    "postgresql//db/hunter2",
    "postgresql;//db/hunter2",
    r"postgresql:\\me:hunter2@db\games",
    "postgressql://me:hunter2@db/games",
    "//me:hunter2@db/games",
    "db.example.com:5432/hunter2",
    "hunter2@db/games",
    "jdbc:postgresql://db/games?password=hunter2",
    "psql 'postgresql://me:hunter2@db/games'",
    "DATABASE_URL=postgresql://me:hunter2@db/games",
    "Host=db;Password=hunter2",
    "${{Postgres.hunter2}}",
    "sqlite:/hunter2.db",
    "sqlite://hunter2/games.db",
    "postgresql://me:hunter2/games",
    "postgresql://me:x@hunter2@db/games",
    "postgresql://me:x@y/hunter2@db/games",
    "postgresql://me:hunter2@db/games?sslmod=require",
    "host=db password=x hunter2",
    "hunter2.db;",
    "`hunter2.db`",
    "hunter2.db // the games",
]
ME = {"user": "me", "password": "hunter2", "host": "db", "dbname": "games"}


@pytest.mark.parametrize("typed", MISTYPED)
def test_a_mistyped_address_is_refused_and_never_repeated(typed):
    with pytest.raises(UnusableDatabase) as refusal:
        read_address(typed)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.skipif(sys.platform == "win32", reason="these are odd names there")
@pytest.mark.parametrize("typed", ["C:/Users/me@work/games.db", "postgres/games.db", "data/me@home.db", "./a:b=c.db"])
def test_an_unusual_path_is_still_a_path(typed, tmp_path):
    assert read_address(typed).database == str(tmp_path.resolve() / typed)


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("postgres://me:hunter2@db:6543/games", ME | {"port": "6543"}),
        ("postgresql://me:hunter2@db/games?channel_binding=require", ME | {"channel_binding": "require"}),
        ("postgresql+asyncpg://me:hunter2@db/games?ssl=verify-full", ME | {"sslmode": "verify-full"}),
        ("postgresql://me:hunter2@db/games?ssl=true", ME | {"sslmode": "require"}),
        ("postgresql://me:hunter2/?#%@db/games", ME | {"password": "hunter2/?#%"}),
        ("postgresql://me@cloud:hunter2%40@db/games", ME | {"user": "me@cloud", "password": "hunter2@"}),
        ("postgresql://db:1/games?password=hunter2&user=me@x", ME | {"port": "1", "user": "me@x"}),
        ("postgresql://me:hunter2@[::1]:1,db:2/games", ME | {"host": "::1,db", "port": "1,2"}),
        ("postgresql:///games?host=/run/postgresql", {"host": "/run/postgresql", "dbname": "games"}),
        ("host=db dbname = games user=me password='hunter2'", ME),
    ],
)
def test_every_option_of_a_postgresql_address_is_kept(typed, options):
    pytest.importorskip("psycopg")
    assert libpq_options(read_address(typed)) == options
    assert "hunter2" not in describe(read_address(typed))
