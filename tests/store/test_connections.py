import asyncio

import pytest
from sqlalchemy import text

from bot.store.errors import StoreUnavailable
from bot.store.schema import players
from bot.store.sqlite import READERS
from bot.store.store import open_store
from tests.rigs.wire import ROOT


@pytest.mark.parametrize(("kind", "connections"), [("snapshot", READERS), ("transaction", 1)])
async def test_a_statement_waits_only_so_long_for_a_connection_and_none_is_lost(sqlite_file, kind, connections):
    async def hold():
        async with getattr(store.database, kind)():
            await holding.wait()
            await asyncio.Event().wait()

    holding = asyncio.Barrier(connections + 1)
    async with open_store(str(sqlite_file), busy_seconds=0.2) as store:
        for _ in range(2):
            holders = [asyncio.create_task(hold()) for _ in range(connections)]
            await holding.wait()
            with pytest.raises(StoreUnavailable, match="every connection is busy"):
                await asyncio.wait_for(hold(), 10)
            for holder in holders:
                holder.cancel()
            await asyncio.wait(holders)


async def test_one_connection_does_all_the_writing_to_a_file(sqlite_file):
    async with open_store(str(sqlite_file)) as store:
        database = store.database
        await database.write(text("CREATE TEMP TABLE seen_by_one_connection (id)"))
        await asyncio.gather(*(database.write(text("INSERT INTO seen_by_one_connection VALUES (1)")) for _ in range(9)))
        with pytest.raises(StoreUnavailable, match="readonly"):
            async with database.snapshot() as reader:
                await reader.execute(players.insert().values(id=1))


def test_no_statement_needs_a_newer_sqlite_than_debian_11_has():
    """RETURNING came with SQLite 3.35, and SQLAlchemy sends it to any version."""
    sources = [*(ROOT / "bot").rglob("*.py"), *(ROOT / "migrations").rglob("*.py")]
    assert [source.name for source in sources if ".returning(" in source.read_text("utf-8")] == []
