"""Copies everything from one database into an empty one, and verifies it before committing."""

import hashlib
from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import Table, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.errors import UnusableDatabase
from bot.store.migrate import migrate, read_revision
from bot.store.schema import metadata

BATCH = 500


async def copy_database(source: Database, target: Database) -> dict[str, int]:
    """Returns the number of rows in each table."""
    if (source.path and not source.path.exists()) or not await read_revision(source):
        raise UnusableDatabase(f"There is no Canfield database at {source} to copy.")
    if source.url == target.url:
        raise UnusableDatabase("The source and the target are the same database.")
    await migrate(source)
    await migrate(target)
    with source.without_time_limit(), target.without_time_limit():
        return await _copy_tables(source, target)


async def _copy_tables(source: Database, target: Database) -> dict[str, int]:
    counts: dict[str, int] = {}
    async with source.snapshot() as reader, target.transaction() as writer:
        for table in metadata.sorted_tables:
            if await writer.scalar(select(func.count()).select_from(table)):
                raise UnusableDatabase(f"{target} already holds {table.name}. Copy into an empty database.")
            async for rows in _batches(reader, table):
                await writer.execute(table.insert(), rows)
            original = await _fingerprint(reader, table)
            if original != await _fingerprint(writer, table):
                raise UnusableDatabase(f"The copy of {table.name} differs from the original, so nothing was kept.")
            counts[table.name] = original[0]
    return counts


async def _batches(connection: AsyncConnection, table: Table) -> AsyncIterator[list[dict[str, Any]]]:
    key = table.primary_key.columns
    first = query = select(table).order_by(*key).limit(BATCH)
    while rows := [row._asdict() for row in await connection.execute(query)]:
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))


async def _fingerprint(connection: AsyncConnection, table: Table) -> tuple[int, int]:
    # A sum of hashes, because the two databases may sort text differently.
    count = total = 0
    async for rows in _batches(connection, table):
        count += len(rows)
        total += sum(int.from_bytes(hashlib.sha256(repr(row).encode()).digest()) for row in rows)
    return count, total
