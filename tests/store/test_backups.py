"""Daily backups, and what a restore refuses."""

import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.store.automatic_backups import back_up_if_due, expire_backups, last_backup_time
from bot.store.backup import back_up, restore
from bot.store.errors import UnusableDatabase
from bot.store.store import open_store
from tests.rigs.world import World
from tests.samples import DATA


def old_file(days, ending="daily.db", stem="games"):
    path = Path("backups", f"{stem}-{datetime.now(UTC) - timedelta(days):%Y%m%d-%H%M%S-%f}-{ending}").resolve()
    path.parent.mkdir(exist_ok=True)
    path.touch()
    return path


def changed(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return Path(path)


def test_one_backup_a_day_and_the_bots_own_expire_by_age_but_none_of_the_hosts(sqlite_file):
    fresh = [old_file(1), old_file(2.9), old_file(2, "before-0003.db")]
    for days, ending in [(2.99, "daily"), (30, "daily"), (4, "before-0002"), (4, "before-restore")]:
        old_file(days, f"{ending}.db")
    old_file(2, "daily.db.partial")
    hosts = [old_file(40, ending) for ending in ("backup.db", "daily.db.keep", "daily (1).db")]
    hosts.append(old_file(40, stem="other-games"))
    assert (datetime.now(UTC) - last_backup_time(sqlite_file)).days == 1
    new = back_up_if_due(sqlite_file)
    assert back_up_if_due(sqlite_file) is None
    expire_backups(sqlite_file, days=3)
    assert set(new.parent.iterdir()) == {new, *fresh, *hosts}


def test_a_damaged_database_never_costs_the_last_good_backup(sqlite_file):
    good, _ = old_file(50), old_file(60)
    sqlite_file.write_bytes(sqlite_file.read_bytes()[:4096] + b"\xff" * 200_000)
    with pytest.raises(UnusableDatabase):
        back_up_if_due(sqlite_file)
    expire_backups(sqlite_file, days=1)
    assert list(good.parent.iterdir()) == [good]


DELETED = pytest.param(Path.unlink, marks=pytest.mark.skipif(sys.platform == "win32", reason="can't delete open files"))


@pytest.mark.parametrize("mishap", [lambda path: None, DELETED, lambda path: path.write_bytes(b"wrecked" * 999)])
async def test_nothing_is_restored_under_a_running_bot(sqlite_file, mishap):
    backup = back_up(sqlite_file)
    async with open_store(str(sqlite_file)):
        mishap(sqlite_file)
        with pytest.raises(UnusableDatabase, match="Stop the bot"):
            restore(backup, sqlite_file)
    restore(backup, sqlite_file)
    async with open_store(str(sqlite_file)) as store:
        assert (await World(store).player(7).say("new")).ok


def test_nothing_is_restored_under_any_other_program(sqlite_file):
    backup = back_up(sqlite_file)
    with closing(sqlite3.connect(sqlite_file)) as idle:
        idle.execute("SELECT * FROM games").fetchall()
        with pytest.raises(UnusableDatabase, match="in use"):
            restore(backup, sqlite_file)


def test_a_wrong_backup_or_a_wrong_target_changes_nothing(sqlite_file, tmp_path):
    backup = back_up(sqlite_file)
    newer = changed(shutil.copy(backup, "newer.db"), "UPDATE alembic_version SET version_num = '9999'")
    foreign = changed("chess.db", "CREATE TABLE games (id); CREATE TABLE alembic_version AS SELECT '0001' version_num")
    before = [path.read_bytes() for path in (sqlite_file, foreign)]
    for source, target, cause in [
        (newer, sqlite_file, "newer release"),
        (foreign, sqlite_file, "lacks Canfield's tables"),
        (backup, tmp_path / foreign, "another program's"),
        (backup, backup.parent, "is a folder"),
    ]:
        with pytest.raises(UnusableDatabase, match=cause):
            restore(source, target)
    assert [path.read_bytes() for path in (sqlite_file, foreign)] == before
    assert list(backup.parent.iterdir()) == [backup]


async def test_the_first_releases_backup_restores(sqlite_file):
    restore(Path(shutil.copy(DATA / "schema-0001.sqlite", "old.db")), sqlite_file)
    async with open_store(str(sqlite_file)) as store:
        assert (await World(store).player(1).say("draw")).ok
