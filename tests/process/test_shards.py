"""Two processes with two shards each, on one database."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.rigs.fake_discord import APP
from tests.rigs.wire import Remote, moves_shown, serving


@pytest.fixture
async def servers(fake):
    """One on each of four shards."""
    fake.shards = 4
    return [await fake.add_server(shard=shard) for shard in range(4)]


@pytest.fixture
async def processes(fake, servers, address, log):
    async with AsyncExitStack() as stack:
        starting = (stack.enter_async_context(serving(fake, address, log, shards)) for shards in ((0, 1), (2, 3)))
        yield await asyncio.gather(*starting)
    assert " ERROR " not in log.read_text()


async def test_a_game_follows_its_player_over_every_shard(fake, servers, processes):
    seats = [Remote(fake, 7, channel=server.general) for server in servers]
    await seats[0].slash("new", difficulty="random")
    for moves, seat in enumerate(seats):
        table = await seat.slash("table")
        assert moves_shown(await seat.press(table, "Draw")) == moves + 1
    assert moves_shown(await seats[3].say(f"<@{APP}> draw")) == 5
    assert moves_shown(await Remote(fake, 7, "dm").say("draw")) == 6

    tables = [await seat.slash("table") for seat in (seats[0], seats[2])]
    await asyncio.gather(seats[0].press(tables[0], "Draw"), seats[2].press(tables[1], "Draw"))
    processes[0].kill()
    assert moves_shown(await seats[3].slash("draw")) == 8
    assert all(fake.posts(server.general) for server in servers)
