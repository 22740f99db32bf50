"""Two processes with two shards each, on one database."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.engine.table import Table
from bot.search.solver import solve_short
from bot.store.store import open_store
from tests.conftest import POSTGRES
from tests.rigs.fake_discord import APP, EPHEMERAL
from tests.rigs.records import add_dailies
from tests.rigs.wire import Remote, moves_shown, serving, set_up_post
from tests.samples import chained

pytestmark = pytest.mark.slow


@pytest.fixture
async def servers(fake):
    """One on each of four shards."""
    fake.shards = 4
    return [await fake.add_server(shard=shard) for shard in range(4)]


@pytest.fixture
async def processes(fake, servers, address, log):
    async with open_store(address) as store:
        await add_dailies(store)
    async with AsyncExitStack() as stack:
        starting = (stack.enter_async_context(serving(fake, address, log, shards)) for shards in ((0, 1), (2, 3)))
        yield await asyncio.gather(*starting)
    assert " ERROR " not in log.read_text()


async def test_a_game_follows_its_player_over_every_shard(fake, servers, processes):
    seats = [Remote(fake, 7, channel=server.general) for server in servers]
    await seats[0].slash("new", variant="double", difficulty="random")
    for moves, seat in enumerate(seats):
        table = await seat.slash("table")
        assert moves_shown(await seat.press(table, "Draw")) == moves + 1
    assert moves_shown(await seats[3].say(f"<@{APP}> draw")) == 5
    assert moves_shown(await Remote(fake, 7, "dm").say("draw x2")) == 7

    tables = [await seat.slash("table") for seat in (seats[0], seats[2])]
    await asyncio.gather(seats[0].press(tables[0], "Draw"), seats[2].press(tables[1], "Draw"))
    processes[0].kill()
    assert moves_shown(await seats[3].slash("draw")) == 9
    assert all(fake.posts(server.general) for server in servers)


@pytest.mark.postgres
@pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL")
@pytest.mark.parametrize("empty_address", ["postgres"], indirect=True)
async def test_each_server_gets_one_daily_post_and_a_race_outlives_the_process_that_began_it(
    fake, servers, processes, address
):
    def daily_posts(server):
        return [post for post in fake.posts(server.general) if "Played today" in post["content"]]

    for server in servers:
        await set_up_post(fake, server)
    await fake.until(lambda: all(map(daily_posts, servers)))
    tables = [
        await Remote(fake, user, channel=server.general).press(*daily_posts(server), "Play")
        for user, server in enumerate(servers, 20)
    ]
    assert all(table["flags"] & EPHEMERAL for table in tables)
    assert len({table["attachments"][0]["description"] for table in tables}) == 1

    maker, rival = (Remote(fake, user, channel=servers[0].general) for user in (7, 8))
    race = await maker.slash("race")
    await rival.push(race, "Join")
    await maker.push(race, "Start")
    await rival.push(race, "Open my table")
    await fake.until(lambda: sum("The race is on" in message["content"] for message in fake.messages.values()) == 2)
    processes[0].kill()
    async with open_store(address) as store:
        deal = (await store.games.current(8)).history.deal
    elsewhere = Remote(fake, 8, channel=servers[3].general)
    for line in chained(list(map(str, solve_short(Table.deal(deal.variant, deal.deck), 60).line)), 50):
        await elsewhere.slash("move", moves=line)
    await fake.until(lambda: deal.code in race["content"], 90)
    assert [len(daily_posts(server)) for server in servers] == [1, 1, 1, 1]
