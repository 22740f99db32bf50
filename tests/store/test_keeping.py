"""Migrations, backups and copies."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, select, text

from bot.store.address import read_address
from bot.store.backup import back_up, restore
from bot.store.copy import copy_database
from bot.store.database import Database
from bot.store.errors import UnusableDatabase
from bot.store.migrate import migrate, read_revision
from bot.store.revisions import MIGRATIONS, known_revisions
from bot.store.schema import metadata
from bot.store.store import Store, open_store
from tests.rigs.world import World
from tests.samples import DATA

NEXT_REVISION = """
import os, signal
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{latest}"

def upgrade():
    op.create_table("extra", sa.Column("id", sa.Integer()))
    op.execute("UPDATE games SET log = 'half-way'")
    if os.environ.get("DIE"):
        os.kill(os.getpid(), signal.SIGKILL)
    op.execute("UPDATE games SET log = 'draw'")
"""
MIGRATE = """
import asyncio, sys, pathlib
from bot.store.database import Database
from bot.store.migrate import migrate, revisions

async def main():
    revisions.MIGRATIONS = pathlib.Path(sys.argv[2])
    await migrate(database := Database(sys.argv[1]))
    await database.close()
asyncio.run(main())
"""


@pytest.fixture
def next_release(tmp_path):
    folder = Path(shutil.copytree(MIGRATIONS, tmp_path / "migrations"))
    (folder / "versions" / "9999_extra.py").write_text(NEXT_REVISION.format(latest=known_revisions()[-1]))
    return folder


async def migrate_in_a_process(address, migrations):
    return await (await asyncio.create_subprocess_exec(sys.executable, "-c", MIGRATE, address, migrations)).wait()


async def everything_in(database):
    return {name: set(await database.rows(select(table))) for name, table in metadata.tables.items()}


async def test_the_models_and_the_migrations_agree(empty_address):
    async with open_store(empty_address) as store, store.database.snapshot() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


@pytest.mark.slow
async def test_processes_that_start_together_migrate_once(empty_address):
    assert await asyncio.gather(*(migrate_in_a_process(empty_address, MIGRATIONS) for _ in range(3))) == [0, 0, 0]
    async with open_store(empty_address) as store:
        assert await store.database.rows(text("SELECT * FROM alembic_version")) == [(known_revisions()[-1],)]


async def test_a_migration_that_is_killed_leaves_nothing_half_done(address, world, player, next_release, monkeypatch):
    await player.say("new", "draw")
    database = world.store.database
    monkeypatch.setenv("DIE", "1")
    assert await migrate_in_a_process(address, next_release) == -9
    async with database.snapshot() as connection:
        assert "extra" not in await connection.run_sync(lambda sync: inspect(sync).get_table_names())
    assert (await player.say("table")).board.view.stock_count == 31
    monkeypatch.delenv("DIE")
    monkeypatch.setattr("bot.store.revisions.MIGRATIONS", next_release)
    await migrate(database)
    assert await read_revision(database) == "9999"


async def test_a_backup_comes_before_a_migration_and_a_newer_database_is_left_untouched(sqlite_file, next_release):
    async with open_store(str(sqlite_file)) as store:
        await World(store).player(7).say("new", "draw x2")
        assert await migrate_in_a_process(sqlite_file, next_release) == 0
    newer = sqlite_file.read_bytes()
    with pytest.raises(UnusableDatabase, match="newer release"):
        async with open_store(str(sqlite_file)):
            pass
    assert sqlite_file.read_bytes() == newer
    (backup,) = (sqlite_file.parent / "backups").glob("*before-9999.db")
    restore(backup, sqlite_file)
    async with open_store(str(sqlite_file)) as store:
        assert (await World(store).player(7).say("table")).board.view.stock_count == 28


async def test_a_backup_taken_during_play_restores_even_over_a_wrecked_file(sqlite_file):
    async with open_store(str(sqlite_file)) as store:
        player = World(store).player(7)
        await player.say("new quadruple", "draw")
        backup, _ = await asyncio.gather(asyncio.to_thread(back_up, sqlite_file), player.say(*["draw"] * 20))
    sqlite_file.write_bytes(b"wrecked" * 1000)
    assert restore(backup, sqlite_file).read_bytes().startswith(b"wrecked")
    async with open_store(str(sqlite_file)) as store:
        history = (await World(store).player(7).game()).history
    assert 1 <= history.move_count == len(history.lines) <= 21


def test_a_file_that_is_no_backup_replaces_nothing(sqlite_file, tmp_path):
    before = sqlite_file.read_bytes()
    (tmp_path / "notes.txt").write_text("not a database")
    for wrong in ("notes.txt", "missing.db"):
        with pytest.raises(UnusableDatabase, match="not an intact Canfield database"):
            restore(tmp_path / wrong, sqlite_file)
    with pytest.raises(UnusableDatabase, match="exists already"):
        back_up(sqlite_file, tmp_path / "notes.txt")
    assert sqlite_file.read_bytes() == before


async def test_a_copy_holds_everything_and_refuses_a_target_in_use(empty_address, tmp_path):
    source, target = Database(str(shutil.copy(DATA / "schema-0001.sqlite", tmp_path))), Database(empty_address)
    counts = await copy_database(source, target)
    released = ("players", "games", "challenges", "questions", "members", "live_tables", "dailies")
    assert all(counts[table] for table in released)
    assert await everything_in(target) == await everything_in(source)
    with pytest.raises(UnusableDatabase, match="already holds"):
        await copy_database(source, target)
    assert (await World(Store(target)).player(1).say("draw")).ok
    await source.close()
    await target.close()


async def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE games (id)")
    with pytest.raises(UnusableDatabase, match="another program's tables"):
        async with open_store(str(tmp_path / "other.db")):
            pass


@pytest.mark.parametrize("typed", ["games.db", "sqlite:///games.db", "sqlite+aiosqlite:///./games.db"])
def test_an_address_may_be_a_path_or_a_url(typed, tmp_path):
    assert read_address(typed).database == str(tmp_path.resolve() / "games.db")


@pytest.mark.parametrize("typed", ["mysql://me:hunter2@db/x", "me:hunter2@db", "postgres://me:hunter2@db:port/x"])
def test_a_bad_address_is_refused_without_its_password(typed):
    with pytest.raises(UnusableDatabase) as refusal:
        read_address(typed)
    assert "hunter2" not in str(refusal.value)
