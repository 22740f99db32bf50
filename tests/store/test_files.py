"""A SQLite database's files meet a host's mistakes."""

import asyncio
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import select, text

from bot.preferences import Names
from bot.store.backup import back_up
from bot.store.errors import StoreUnavailable
from bot.store.probe import try_saving
from bot.store.schema import games, metadata
from bot.store.store import open_store
from tests.rigs.wire import ROOT
from tests.rigs.world import World

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX modes, and deletes open files")

# Root ignores modes, so the script becomes another user, once it has used everything that it needs to import.
READ_ONLY_AND_BACK = """
import asyncio, os, sys
from pathlib import Path
from bot.store.store import open_store

async def save(store):
    try:
        await store.players.change_preferences(7, {"tables": "private"})
        print("saved")
    except Exception as error:
        print(error)

async def main(folder, path):
    async with open_store(str(path)) as store:
        await save(store)
    if os.geteuid() == 0:
        for each in (folder, *folder.rglob("*")):
            os.chown(each, 65534, 65534)
        os.setuid(65534)
    for restart in (True, False):
        path.chmod(0o444)
        async with open_store(str(path)) as store:
            await save(store)
            if not restart:
                path.chmod(0o644)
                await save(store)
        path.chmod(0o644)
        async with open_store(str(path)) as store:
            await save(store)

asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[1], "games.db")))
"""


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.slow
def test_a_database_made_read_only_and_writable_again_saves_with_or_without_a_restart(sqlite_file):
    with TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        Path(folder, "games.db").write_bytes(sqlite_file.read_bytes())
        for name in ("bot", "migrations"):  # the checkout may be closed to them too
            shutil.copytree(ROOT / name, Path(folder, name))
        command = (sys.executable, "-c", READ_ONLY_AND_BACK, folder)
        done = subprocess.run(command, env=os.environ | {"PYTHONPATH": folder}, capture_output=True, text=True)
    lines = done.stdout.splitlines()
    assert [line == "saved" for line in lines] == [True, False, True, False, True, True], done
    assert "games.db-wal" in lines[1]
    assert "games.db-shm" in lines[1]


async def test_only_the_owner_can_read_a_new_database_an_old_one_and_their_backups(sqlite_file, tmp_path):
    sqlite_file.chmod(0o644)
    for path in (sqlite_file, tmp_path / "new.db"):
        async with open_store(str(path)) as store:
            await World(store).player(7).say("new")
            files = [path, Path(f"{path}-wal"), Path(f"{path}-shm"), back_up(path), back_up(path, Path(f"{path}.copy"))]
            assert list(map(mode_of, files)) == [0o600] * 5
    assert mode_of(tmp_path / "backups") == 0o700


async def test_a_missing_file_is_reported_and_no_empty_one_takes_its_place(sqlite_file):
    async with open_store(str(sqlite_file)) as store:
        player = World(store).player(7)
        await player.say("new", "draw")
        sqlite_file.rename("elsewhere")
        with pytest.raises(StoreUnavailable, match="moved or deleted"):
            await try_saving(store.database)
        await store.database.close()  # so that the next command needs a new connection
        assert "wasn't saved" in (await player.say("draw")).text
        assert not sqlite_file.exists()
        Path("elsewhere").rename(sqlite_file)
        await player.say("draw")
        assert (await player.game()).history.move_count == 2


@pytest.mark.parametrize("name", ["a b#c?d%20é.db", "file:x.db"])
async def test_any_name_of_a_file_opens_that_file(tmp_path, name):
    async with open_store(f"./{name}") as store:
        assert (await World(store).player(7).say("new")).ok
    assert sorted(path.name for path in tmp_path.iterdir()) == [name, f"{name}.lock"]


async def test_the_probe_leaves_every_row_as_it_was(world, player):
    async def everything():
        return [await world.store.database.rows(select(table)) for table in metadata.sorted_tables]

    await player.say("new", "draw")
    before = await everything()
    await try_saving(world.store.database)
    assert await everything() == before


async def test_the_probe_meets_a_lock(address):
    async with open_store(address, busy_seconds=0.1) as store, open_store(address) as other:
        await World(other).player(7).say("new")
        async with other.database.transaction() as connection:
            await connection.execute(games.update().values(plan=""))
            with pytest.raises(StoreUnavailable, match="lock"):
                await try_saving(store.database)
        await try_saving(store.database)


async def test_the_probe_meets_a_full_disk(sqlite_file):
    async with open_store(str(sqlite_file)) as store:
        await store.database.write(text("VACUUM"))
        await store.database.write(text("PRAGMA max_page_count = 1"))
        with pytest.raises(StoreUnavailable, match="full"):
            await try_saving(store.database)
        await store.database.write(text("PRAGMA max_page_count = 100000"))
        await try_saving(store.database)


async def test_the_probe_meets_a_corrupt_page(sqlite_file):
    with closing(sqlite3.connect(sqlite_file)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games_by_recency'")
        ((size,),) = connection.execute("PRAGMA page_size")
    with sqlite_file.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    async with open_store(str(sqlite_file)) as store:
        await store.database.ping()
        with pytest.raises(StoreUnavailable, match="canfield db restore"):
            await try_saving(store.database)


@pytest.mark.parametrize("being_read", [False, True])
async def test_a_deleted_players_name_is_in_none_of_the_files(sqlite_file, being_read):
    def holding_it():  # in another process, as closing a file here would drop SQLite's locks on it
        files = list(sqlite_file.parent.glob("games.db*"))
        return subprocess.run(("grep", "-l", "Wilhelmina", *files), capture_output=True).stdout

    async with open_store(str(sqlite_file), busy_seconds=0.2) as store:
        player, other = World(store).player(7), World(store).player(8)
        await player.say("new", "draw", "draw", names=Names("Wilhelmina", "Wilhelmina"))
        assert holding_it()
        with closing(sqlite3.connect(sqlite_file)) as backup:
            if being_read:
                backup.executescript("BEGIN; SELECT * FROM games")
            await player.say("mydata delete", "yes")
            assert bool(holding_it()) == being_read
            assert (await other.say("new", "draw")).ok
        async with asyncio.timeout(10):
            while holding_it():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
