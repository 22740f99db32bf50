"""Consistent copies of a SQLite database, taken and put back through SQLite's own backup interface."""

import shutil
import sqlite3
import stat
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.errors import UnusableDatabase
from bot.store.files import create_private, make_private, match_side_files, side_files, sole_use
from bot.store.revisions import check_revision, is_ours

STAMP = "%Y%m%d-%H%M%S-%f"
LEAST_FREE_BYTES = 20 * 2**20  # a backup must leave this much room for saving moves


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def back_up(database: Path, target: Path | None = None, *, label: str = "backup") -> Path:
    """Safe while the bot runs. `target` is a new file or a folder; by default, `backups` beside the database."""
    if not database.is_file():
        raise UnusableDatabase(f"There is no database at {database} to back up.")
    try:
        if target is None:
            target = backup_folder(database)
            target.mkdir(stat.S_IRWXU, exist_ok=True)
        if target.is_dir():
            target /= f"{database.stem}-{datetime.now(UTC):{STAMP}}-{label}.db"
        if target.exists():
            raise UnusableDatabase(f"{target} exists already. Name a new file.")
        _copy(database, target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Can't back {database} up to {target}: {error}.") from None
    return target


def _copy(database: Path, target: Path) -> None:
    partial = target.with_name(target.name + ".partial")  # so that an interrupted backup can't pass for a whole one
    try:
        partial.unlink(missing_ok=True)
        create_private(partial)
        if shutil.disk_usage(partial).free < database.stat().st_size + LEAST_FREE_BYTES:
            raise OSError("it would fill the disk")
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        if verdict := _damage(partial):
            raise sqlite3.DatabaseError(f"it is damaged ({verdict})")
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def restore(backup: Path, database: Path) -> Path | None:
    """Replaces the database with a backup. Returns the path where the replaced database is kept."""
    if database.is_dir():
        raise UnusableDatabase(f"{database} is a folder, so nothing was changed. Name a file in DATABASE_URL.")
    if backup.resolve() == database.resolve():
        raise UnusableDatabase(f"{backup} is the database itself. Name a backup.")
    check_intact(backup)
    tables, revision = _contents(backup)
    if not is_ours(tables, revision):
        raise UnusableDatabase(f"{backup} is not an intact Canfield database: it lacks Canfield's tables.")
    check_revision(backup, tables, revision)
    try:
        with sole_use(database):
            match_side_files(database)
            kept = _set_old_aside(database)
            create_private(database)
            with closing(_read_only(backup)) as source, closing(sqlite3.connect(database)) as target:
                source.backup(target)
            make_private(database)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Can't restore {backup} to {database}: {error}.") from None
    return kept


def _set_old_aside(database: Path) -> Path | None:
    if database.exists() and not _damage(database):
        tables, revision = _contents(database)
        if tables and not is_ours(tables, revision):
            raise UnusableDatabase(f"{database} is another program's, so nothing was changed. Correct DATABASE_URL.")
        return back_up(database, label="before-restore")
    # SQLite can't copy a damaged file, so it is renamed. Its -wal file goes too, or it would corrupt the restored file.
    aside = database.with_name(f"{database.name}.damaged-{datetime.now(UTC):{STAMP}}")
    for file, new_name in zip((database, *side_files(database)), (aside, *side_files(aside)), strict=True):
        if file.exists():
            make_private(file.rename(new_name))
    return aside if aside.exists() else None


def check_intact(path: Path) -> None:
    if verdict := _damage(path):
        raise UnusableDatabase(f"{path} is not an intact Canfield database: {verdict}.")


def _damage(path: Path) -> str | None:
    try:
        with closing(_read_only(path)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def _contents(path: Path) -> tuple[set[str], str | None]:
    """The names of the file's tables, and its schema revision."""
    with closing(_read_only(path)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        row = connection.execute("SELECT * FROM alembic_version").fetchone() if "alembic_version" in tables else None
    return tables, str(row[0]) if row else None


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
