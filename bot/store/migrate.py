"""Brings a database to this release's schema: once, whole or not at all, and after a backup."""

import asyncio
import logging
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.errors import StoreUnavailable, UnusableDatabase

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the revisions inside the package; a checkout has them beside it.
MIGRATIONS = next(path for path in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if path.is_dir())
_MIGRATION_LOCK = 0x43414E46  # any number that no other program on the database uses
_WAL_ATTEMPTS = 50


def known_revisions(migrations: Path = MIGRATIONS) -> list[str]:
    """Oldest first. Reading the file names keeps Alembic out of memory when there is nothing to do."""
    return sorted(path.name.partition("_")[0] for path in (migrations / "versions").glob("[0-9]*.py"))


async def read_revision(database: Database, migrations: Path = MIGRATIONS) -> str | None:
    """The database's revision, or None if it is empty. Refuses one that this release doesn't know."""
    async with database.snapshot() as connection:
        return await connection.run_sync(_checked_revision, database, migrations)


async def migrate(database: Database, migrations: Path = MIGRATIONS) -> None:
    if database.path:
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnusableDatabase(f"Can't create the folder {database.path.parent}: {error.strerror}.") from None
    latest = known_revisions(migrations)[-1]
    revision = await read_revision(database, migrations)
    if database.path:
        await _use_wal(database)
    if revision == latest:
        return
    async with database.transaction() as connection:
        if not database.path:
            await connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        # Another process may have migrated while this one waited for the lock.
        revision = await connection.run_sync(_checked_revision, database, migrations)
        if revision == latest:
            return
        if revision and database.path:
            copy = await asyncio.to_thread(back_up, database.path, label=f"before-{latest}")
            log.info("Backed the database up to %s", copy)
        await connection.run_sync(_upgrade, migrations)
    log.info("Migrated the database from %s to revision %s", revision or "empty", latest)


def _checked_revision(connection: Connection, database: Database, migrations: Path) -> str | None:
    tables = inspect(connection).get_table_names()
    revision = (
        connection.scalar(text("SELECT version_num FROM alembic_version")) if "alembic_version" in tables else None
    )
    if revision is None and {"games", "players"} & set(tables):
        raise UnusableDatabase(f"The database {database} holds another program's tables. Give Canfield its own.")
    if revision is not None and revision not in known_revisions(migrations):
        raise UnusableDatabase(
            f"The database {database} is from a newer release of Canfield (schema {revision}), and was left "
            "untouched. Upgrade Canfield, or restore a backup made by this release."
        )
    return str(revision) if revision else None


async def _use_wal(database: Database) -> None:
    # SQLite doesn't wait for the lock that this switch needs, and processes may start together.
    for attempts_left in reversed(range(_WAL_ATTEMPTS)):
        try:
            await database.rows(text("PRAGMA journal_mode = WAL"))
            return
        except StoreUnavailable as error:
            if not attempts_left or "locked" not in str(error):
                raise
            await asyncio.sleep(0.1)


def _upgrade(connection: Connection, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, "head")
