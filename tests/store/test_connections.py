import asyncio
from datetime import date

import pytest
from sqlalchemy import select

from bot.store.database import CONNECTIONS, Database
from bot.store.errors import StoreUnavailable
from bot.store.prepared import Prepared
from bot.store.schema import games


async def test_a_prepared_query_reads_the_same_values_and_types_as_an_ordinary_one(world, player):
    await player.say("daily", "draw")
    database, query = world.store.database, select(games)
    prepared, ordinary = await database.first(Prepared(query), {}), await database.first(query, {})
    assert repr(prepared) == repr(ordinary)
    assert (type(prepared["used_undo"]), type(prepared["day"])) == (bool, date)


async def test_a_query_waits_only_so_long_for_a_connection_and_none_is_lost(address):
    async def hold():
        async with database.connection():
            await holding.wait()
            await asyncio.Event().wait()

    database, holding = Database(address, busy_seconds=0.2), asyncio.Barrier(CONNECTIONS + 1)
    for _ in range(2):
        holders = [asyncio.create_task(hold()) for _ in range(CONNECTIONS)]
        await holding.wait()
        with pytest.raises(StoreUnavailable, match="every connection is busy"):
            await database.ping()
        for holder in holders:
            holder.cancel()
        await asyncio.wait(holders)
        await database.ping()
    await database.close()
