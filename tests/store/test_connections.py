import asyncio
from datetime import date

import pytest
from sqlalchemy import select, text

from bot.store.errors import StoreUnavailable
from bot.store.prepared import Prepared
from bot.store.schema import games, players
from bot.store.sqlite import READERS
from bot.store.store import open_store


async def test_a_prepared_query_reads_the_same_values_and_types_as_an_ordinary_one(world, player):
    await player.say("daily", "draw")
    database, query = world.store.database, select(games)
    prepared, ordinary = await database.first(Prepared(query), {}), await database.first(query, {})
    assert repr(prepared) == repr(ordinary)
    assert (type(prepared["used_undo"]), type(prepared["day"])) == (bool, date)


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
