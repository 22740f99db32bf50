"""A SQLite database as files on a disk: who may read them, and who is using them."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store.errors import StoreUnavailable, UnusableDatabase

OWNER_ONLY = stat.S_IRUSR | stat.S_IWUSR


def side_files(database: Path) -> list[Path]:
    """The write-ahead log and its index, which exist while the database is open and after a crash."""
    return [database.with_name(database.name + ending) for ending in ("-wal", "-shm")]


def unwritable(*paths: Path) -> list[Path]:
    return [path for path in paths if path.exists() and not os.access(path, os.R_OK | os.W_OK)]


def create_private(path: Path) -> None:
    """Creates an empty file that only its owner can read, unless the file exists."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnusableDatabase(f"Can't create the folder {path.parent}: {error.strerror}.") from None
    try:
        with suppress(FileExistsError):
            path.touch(OWNER_ONLY, exist_ok=False)
    except OSError as error:
        raise UnusableDatabase(f"Can't create {path}: {error.strerror}.") from None


def make_private(path: Path) -> None:
    with suppress(OSError):  # only a file's owner may change its mode
        path.chmod(path.stat().st_mode & stat.S_IRWXU)


def match_side_files(database: Path) -> None:
    """Gives the -wal and -shm files the database's mode, or they would stay read-only after it was made writable."""
    for file in side_files(database):
        with suppress(OSError):
            file.chmod(stat.S_IMODE(database.stat().st_mode))


@contextmanager
def in_use(database: Path) -> Iterator[None]:
    """Holds a shared lock on a file beside the database, so that no backup is restored under a running bot."""
    with _lock(database, "BEGIN; SELECT * FROM sqlite_master") as held:
        if not held:
            raise StoreUnavailable("a backup is being restored")
        yield


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Holds that lock exclusively. Raises if the bot or any other program has the database open."""
    with _lock(database, "BEGIN EXCLUSIVE") as held:
        if not held or _is_open_elsewhere(database):
            raise UnusableDatabase(f"{database} is in use, so nothing was changed. Stop the bot first.")
        yield


@contextmanager
def _lock(database: Path, statements: str) -> Iterator[bool]:
    # The lock file is an empty SQLite database: its locks work on every system, and are released if the process dies.
    path = database.with_name(database.name + ".lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=0)
    except (OSError, sqlite3.Error):
        raise UnusableDatabase(f"Can't create or open {path}. Let this user write to it and its folder.") from None
    with closing(connection):
        yield not _is_busy(connection, statements)


def _is_open_elsewhere(database: Path) -> bool:
    if not database.exists():
        return False
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        return _is_busy(connection, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")


def _is_busy(connection: sqlite3.Connection, statements: str) -> bool:
    try:
        connection.executescript(statements)
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
