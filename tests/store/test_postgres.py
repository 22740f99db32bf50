"""PostgreSQL as services hand it out. `.ci/with-postgres` starts the servers that these need."""

import asyncio
import os
from types import SimpleNamespace

import pytest
from sqlalchemy import func, make_url, select, text, update

from bot.cli.exits import NEEDS_FIXING, TRY_AGAIN, explaining_database_errors
from bot.store.errors import MaybeSaved, StoreUnavailable
from bot.store.probe import try_saving
from bot.store.schema import games
from bot.store.store import open_store
from tests.conftest import POSTGRES
from tests.rigs.relay import Relay
from tests.rigs.wire import free_port
from tests.rigs.world import World

pytestmark = [pytest.mark.postgres, pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL")]
POOLED = POSTGRES in (os.environ.get("SESSION_POOLER_URL"), os.environ.get("TRANSACTION_POOLER_URL"))


@pytest.fixture
def url(postgres_address):
    return make_url(postgres_address)


def written(url, **query):
    return url.update_query_dict(query).render_as_string(hide_password=False)


@pytest.fixture
async def relay(url):
    async with Relay(url.host, url.port) as started:
        yield started


@pytest.fixture
async def store(url, relay):
    """Behind the relay, with one game of one move. Direct connections go without TLS, so that the relay can read."""
    address = written(url.set(port=relay.port), **({} if POOLED else {"sslmode": "disable"}))
    async with open_store(address, busy_seconds=1) as opened:
        await World(opened).player(7).say("new", "draw")
        yield opened


async def failure_of(address, capsys):
    """The exit code, and the one line that explains it."""
    with pytest.raises(SystemExit) as ending, explaining_database_errors():
        async with open_store(address):
            pass
    complaint = capsys.readouterr().err
    assert make_url(address).password not in complaint
    assert complaint.count("\n") == 1
    return ending.value.code, complaint


async def test_every_form_of_an_address_reaches_the_same_game_on_one_start_after_another(url):
    certificate = url.query["sslrootcert"]
    bare = url.set(query={})
    forms = [
        written(bare.set(drivername="postgres"), sslmode="require"),
        written(bare.set(drivername="postgresql+asyncpg"), ssl="require", prepared_statement_cache_size="0"),
        written(url, application_name="cards", connect_timeout="10", target_session_attrs="read-write"),
        written(url).replace("@", f"@127.0.0.1:{free_port()},"),
        f"host={url.host} port={url.port} dbname={url.database} user={url.username} password='{url.password}' "
        f"sslmode=verify-full sslrootcert={certificate}",
        *([] if POOLED else [written(bare, sslmode="require", channel_binding="require", options="-cwork_mem=8MB")]),
    ]
    for earlier, form in enumerate(forms):
        async with open_store(form) as store:
            player = World(store).player(7)
            await player.say(*([] if earlier else ["new"]), *["draw"] * 7)
            assert (await player.game()).history.move_count == 7 * (earlier + 1)
            assert url.password not in str(store.database)


async def test_a_wrong_address_ends_with_its_cause_and_no_security_option_is_dropped(url, capsys):
    causes = {
        written(url.set(password="not-the-password")): "authentication failed",
        written(url.set(username="nobody")): "authentication failed",
        written(url.set(database="missing")): "missing",
        written(url, sslmode="requir"): "requir",
        written(url, connect_timeout="soon"): "connect_timeout",
        written(url, options="-cnonsense=1"): "parameter",
        written(url, sslrootcert="missing.pem"): "missing.pem",
        written(url, sslrootcert="system"): "certificate",
        written(url.set(host="localhost")): "certificate",
        written(url, sslmode="disable", channel_binding="require"): "SSL",
        written(url, require_auth="md5"): "md5",
    }
    for address, cause in causes.items():
        code, complaint = await failure_of(address, capsys)
        assert (code, cause in complaint) == (TRY_AGAIN, True), complaint
    assert (await failure_of(written(url, ssl_mode="require"), capsys))[0] == NEEDS_FIXING


async def test_the_systems_certificates_are_those_that_python_trusts(url, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setattr("ssl.get_default_verify_paths", lambda: SimpleNamespace(cafile=url.query["sslrootcert"]))
    try:
        async with open_store(written(url, sslrootcert="system")) as store:
            assert (await World(store).player(7).say("new")).ok
    finally:
        del os.environ["SSL_CERT_FILE"]


async def test_a_server_that_is_down_exits_75(url, capsys):
    assert (await failure_of(written(url.set(port=free_port())), capsys))[0] == TRY_AGAIN


async def test_a_dropped_idle_connection_costs_no_move(store, relay):
    player = World(store).player(7)
    relay.drop_all()
    assert (await player.say("draw")).ok
    relay.drop_all()
    assert await store.database.write(update(games).values(moves=games.c.moves + 10)) == 1
    relay.drop_all()
    await try_saving(store.database)
    assert await store.database.rows(select(games.c.moves)) == [(12,)]


async def test_a_connection_that_the_server_ended_costs_no_move(store, url):
    async with open_store(written(url)) as other:
        ours = "datname = current_database() AND pid <> pg_backend_pid()"
        await other.database.rows(text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}"))
    assert (await World(store).player(7).say("draw")).ok


async def test_a_frozen_server_is_given_up_on_and_plays_nothing_when_it_wakes(store, relay):
    player = World(store).player(7)
    relay.flowing.clear()
    async with asyncio.timeout(30):
        with pytest.raises(StoreUnavailable):
            await store.database.write(update(games).values(log="nonsense"))
        assert not (await player.say("draw")).ok
    relay.flowing.set()
    await player.say("draw")
    assert (await player.game()).history.lines == ("draw", "draw")


@pytest.mark.skipif(POOLED, reason="the relay can't read TLS")
@pytest.mark.parametrize(("last_heard", "saved"), [(b"UPDATE", 1), (b"COMMIT", 99)])
async def test_only_a_lost_commit_is_in_doubt(store, relay, last_heard, saved):
    relay.freezes_after = last_heard
    with pytest.raises(StoreUnavailable) as failure:
        await store.database.write(update(games).values(moves=99))
    relay.flowing.set()
    assert isinstance(failure.value, MaybeSaved) == (saved == 99)
    assert await store.database.rows(select(games.c.moves)) == [(saved,)]


async def test_a_read_behind_a_lock_is_not_left_waiting_on_the_server(store, url):
    async with open_store(written(url)) as other, other.database.transaction() as connection:
        await connection.exec_driver_sql("LOCK TABLE games")
        with pytest.raises(StoreUnavailable):
            await store.database.rows(select(func.count()).select_from(games))
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'games'::regclass AND database = "
        assert not await connection.scalar(
            text(f"{waiting} (SELECT oid FROM pg_database WHERE datname = '{url.database}')")
        )


@pytest.mark.skipif(POOLED, reason="the pooler keeps its own connections")
async def test_the_first_move_after_a_read_only_spell_is_saved(store, relay, url):
    player = World(store).player(7)
    async with open_store(written(url)) as admin:
        await admin.database.write(text(f"ALTER DATABASE {url.database} SET default_transaction_read_only = on"))
        relay.drop_all()
        assert not (await player.say("draw")).ok
        await player.say("table")
        await admin.database.write(text(f"ALTER DATABASE {url.database} RESET default_transaction_read_only"))
    assert (await player.say("draw")).ok


@pytest.mark.skipif(POOLED, reason="the pooler keeps its own connections")
async def test_a_connection_that_has_turned_read_only_is_replaced(store):
    player = World(store).player(7)
    await store.database.write(text("SET default_transaction_read_only = on"))
    assert [(await player.say("draw")).ok for _ in range(2)] == [False, True]
