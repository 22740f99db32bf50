import logging
import re
from pathlib import Path

import pytest

from bot.cli.env_file import BadSettings
from bot.cli.logs import RedactingFormatter, secrets_of
from bot.cli.settings import Settings, load_settings
from tests.rigs.wire import ROOT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN=a.b.c", ' DISCORD_TOKEN = "a.b.c" ', "discord_token=“Bot a.b.c”"])
def test_an_env_file_may_be_saved_any_way(encoding, line):
    Path(".env").write_bytes(f"{line}\r\nMESSAGE_CONTENT=True \r\n".encode(encoding))
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.message_content) == ("a.b.c", True)


@pytest.mark.parametrize("line", ["DISCORD_TOKEN=hunter 2", "HEALTH_PORT=hunter", "SHARD_IDS=3"])
def test_a_wrong_setting_is_named_without_its_value(line):
    Path(".env").write_text(line)
    with pytest.raises(BadSettings, match=line.partition("=")[0]) as refusal:
        load_settings()
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    "mistake",
    [
        'DATABASE_URL="hunter.db',
        "DATABASE_URL='hunter.db\nLOG_LEVEL=debug\nOTHER=x'",
        'OTHER="hunter\nDATABASE_URL=games.db"',
        "DATABASE_URL: hunter.db",
        "DATABASE_URL:hunter.db",
        "DATABASE_URL hunter.db",
        "DATABASE URL=hunter.db",
        "set DATABASE_URL=hunter.db",
        '$env:DATABASE_URL="hunter.db"',
        "hunter.token.alone",
        "DISCORD_TOKEN=hunterDATABASE_URL=games.db",
        "DATABSE_URL=hunter.db",
        "database-uri=hunter.db",
        "postgresql://me:hunter@db/games?sslmode=require",
        "POSTGRES_URL=postgresql://hunter@db/games",
        "HEALTH_HSOT=hunter",
        r'DATABASE_URL="C:\hunter\t"',
        "DISCORD_BOT_TOKEN=hunter",
        "BACKUP_KEPT=hunter",
        r'DATABASE_URL="C:\bots\new\hunter.db"',
        r"DATABASE_URL='\\server\share\hunter.db'",
        "DATABASE_URL=${HUNTER}/games.db",
        "health_host=",
    ],
)
def test_a_mistake_stops_the_program_and_names_its_line_but_not_its_value(mistake):
    Path(".env").write_text(f"HEALTH_HOST=::1\n# A comment\n\n\n{mistake}\n")
    with pytest.raises(BadSettings, match=r"^\.env, line 5: ") as refusal:
        load_settings()
    assert "hunter" not in str(refusal.value).lower()


@pytest.mark.parametrize(
    ("lines", "database"),
    [
        (r"DATABASE_URL=C:\bots\new\games.db", r"C:\bots\new\games.db"),
        (r'DATABASE_URL="C:\\bots\\new\\games.db"', r"C:\bots\new\games.db"),
        (r"DATABASE_URL=\\server\share\games.db", r"\\server\share\games.db"),
        ("DATABASE_URL=\nexport DATABASE_URL = 'games.db' # here", "games.db"),
        ("DATABASE_USER=me\nDATABASE_URL=postgresql://${DATABASE_USER}@${HOST_:-db}/x", "postgresql://me@db/x"),
    ],
)
def test_what_is_no_mistake_is_read_and_the_environment_overrides_it(lines, database, monkeypatch):
    Path(".env").write_text(lines)
    monkeypatch.setenv("DATABASE_URL", "")
    assert load_settings().database == database
    monkeypatch.setenv("DATABASE_URL", "other.db")
    assert load_settings().database == "other.db"


def test_an_unknown_setting_is_named():
    Path(".env").write_text("DATABASE_URL=games.db\ndb_path=games.db")
    with pytest.raises(BadSettings, match="line 2: there is no setting called DB_PATH"):
        load_settings()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_in_another_encoding_is_refused_with_the_remedy(encoding):
    Path(".env").write_text("DATABASE_URL=cafe.db" if encoding == "utf-16-le" else "DATABASE_URL=café.db", encoding)
    with pytest.raises(BadSettings, match="UTF-8"):
        load_settings()


def test_the_example_explains_every_setting_and_changes_none():
    example = ROOT / ".env.example"
    assert set(re.findall(r"^#?([A-Z_]+)=", example.read_text(), re.M)) == set(map(str.upper, Settings.model_fields))
    assert load_settings(example) == load_settings()


def test_logs_hide_secrets_in_messages_and_tracebacks():
    pytest.importorskip("psycopg")
    settings = Settings(discord_token="a.b.c", database_url="postgresql://me:p%40ss@db/games")
    error = OSError("p@ss at /interactions/12/short-lived/callback")
    record = logging.makeLogRecord({"msg": f"a.b.c {settings.database}", "exc_info": (OSError, error, None)})
    line = RedactingFormatter(secrets_of(settings)).format(record)
    assert not re.search(r"a\.b\.c|p%40ss|p@ss|short-lived", line)
    assert "db/games" in line
