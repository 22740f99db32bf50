"""Consistent copies of a SQLite database, taken and put back through SQLite's own backup interface."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.errors import UnusableDatabase


def back_up(database: Path, target: Path | None = None, *, label: str = "backup") -> Path:
    """Safe while the bot runs. `target` is a new file or a folder; by default, `backups` beside the database."""
    if not database.is_file():
        raise UnusableDatabase(f"There is no database at {database} to back up.")
    if target is None or target.is_dir():
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        target = (target or database.parent / "backups") / f"{database.stem}-{stamp}-{label}.db"
    if target.exists():
        raise UnusableDatabase(f"{target} exists already. Name a new file.")
    partial = target.with_name(target.name + ".partial")  # a backup cut short never gets a backup's name
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        check_intact(partial)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Can't back {database} up to {target}: {error}.") from None
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where what it replaced was kept."""
    check_intact(backup, needs_table="games")
    if backup.resolve() == database:
        raise UnusableDatabase(f"{backup} is the database itself. Name a backup.")
    try:
        kept = _keep(database) if database.exists() else None
        database.parent.mkdir(parents=True, exist_ok=True)
        with closing(_read_only(backup)) as source, closing(sqlite3.connect(database)) as target:
            source.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Can't restore {backup} to {database}: {error}.") from None
    return kept


def _keep(database: Path) -> Path:
    try:
        check_intact(database)
    except UnusableDatabase:
        # Too damaged to copy through SQLite, so its files are moved aside as they are.
        aside = f"{database.name}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}"
        for suffix in ("", "-wal", "-shm"):
            if (file := database.with_name(database.name + suffix)).exists():
                file.rename(database.with_name(aside + suffix))
        return database.with_name(aside)
    return back_up(database, label="before-restore")


def check_intact(path: Path, *, needs_table: str = "sqlite_master") -> None:
    try:
        with closing(_read_only(path)) as connection:
            connection.execute(f"SELECT 1 FROM {needs_table} LIMIT 1")
            (verdict,) = connection.execute("PRAGMA quick_check").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise UnusableDatabase(f"{path} is not an intact Canfield database: {verdict}.")


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
