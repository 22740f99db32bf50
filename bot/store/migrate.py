"""Migrates a database to this release's schema, in one transaction. A SQLite file is backed up first."""

import asyncio
import logging

from sqlalchemy import Connection, inspect, text

from bot.store import revisions
from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.errors import StoreLocked
from bot.store.files import create_private, make_private, match_side_files
from bot.store.revisions import check_revision, known_revisions

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x43414E46  # any number that no other program on the database uses
_WAL_ATTEMPTS = 50


async def read_revision(database: Database) -> str | None:
    """The database's revision, or None if it is empty. Raises if this release doesn't know the revision."""
    async with database.snapshot() as connection:
        return await connection.run_sync(_checked_revision, database)


async def migrate(database: Database) -> None:
    if database.path:
        create_private(database.path)
    revision = await read_revision(database)
    if database.path:
        make_private(database.path)
        match_side_files(database.path)
        await _use_wal(database)
    if revision != known_revisions()[-1]:
        with database.without_time_limit():
            await _migrate_once(database)


async def _migrate_once(database: Database) -> None:
    latest = known_revisions()[-1]
    async with database.transaction() as connection:
        if not database.path:
            await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        # Another process may have migrated while this one waited for the lock.
        revision = await connection.run_sync(_checked_revision, database)
        if revision == latest:
            return
        if revision and database.path:
            copy = await asyncio.to_thread(back_up, database.path, label=f"before-{latest}")
            log.info("Backed the database up to %s", copy)
        await connection.run_sync(_upgrade)
    log.info("Migrated the database from %s to revision %s", revision or "empty", latest)


def _checked_revision(connection: Connection, database: Database) -> str | None:
    tables = inspect(connection).get_table_names()
    found = connection.scalar(text("SELECT version_num FROM alembic_version")) if "alembic_version" in tables else None
    revision = str(found) if found else None
    check_revision(database, tables, revision)
    return revision


async def _use_wal(database: Database) -> None:
    # SQLite doesn't wait for the lock that this switch needs, and processes may start together.
    for attempts_left in reversed(range(_WAL_ATTEMPTS)):
        try:
            await database.write(text("PRAGMA journal_mode = WAL"))
            return
        except StoreLocked:
            if not attempts_left:
                raise
            await asyncio.sleep(0.1)


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(revisions.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
