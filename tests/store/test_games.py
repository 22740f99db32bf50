import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import event, text

from bot.engine.moves import DRAW
from bot.store.errors import Conflict
from bot.store.messages import LiveTable
from bot.store.schema import games
from bot.store.store import open_store
from tests.rigs.records import add_games, finished_game
from tests.rigs.world import GUILD, World


async def test_a_game_comes_back_as_it_was_saved(address, player):
    await player.say("new quadruple", "draw x60", "next", "undo")
    async with open_store(address) as store:
        assert (await store.games.current(player.id)) == await player.game()


async def test_a_save_from_an_old_version_writes_nothing(world, player):
    await player.say("new")
    game = await player.game()
    saved = await world.store.games.save(replace(game, history=game.history.play([DRAW])))
    for guild in (None, GUILD):
        with pytest.raises(Conflict):
            await world.store.games.save(replace(game, history=game.history.play([DRAW] * 2)), guild)
    assert await player.game() == saved


async def test_the_database_itself_allows_one_unfinished_game_of_a_variant(world, player):
    await player.say("new")
    with pytest.raises(Conflict):
        await world.store.games.add(await player.game())


async def test_one_player_in_two_processes(address, player):
    async with open_store(address) as store:
        twin = World(store).player(player.id)
        table = await player.say("new quadruple")
        for presses in range(1, 6):
            replies = await asyncio.gather(player.press(table, "Draw"), twin.press(table, "Draw"))
            assert sorted(reply.ok for reply in replies) == [False, True]
            assert (await player.game()).history.move_count == presses
            table = replies[0]
        await asyncio.gather(player.say("draw"), twin.say("draw"), player.say("new double"), twin.say("new double"))
        assert len(await store.results.unfinished(player.id)) == 2
        assert sum(game.moves for game in await store.results.begun(player.id)) == 7


async def test_the_largest_discord_ids_fit(world):
    player = world.player(2**63 - 1, guild=2**63 - 1)
    await player.win()
    assert "Your place: **1**" in (await player.say("leaderboard all")).text


async def test_the_newest_table_in_a_channel_is_the_live_one(world, player):
    await player.say("new")
    first, late, newest = (LiveTable(message, 1, False) for message in (10, 20, 30))
    swaps = [await world.store.messages.swap_live_table(player.id, 5, table) for table in (first, newest, late, newest)]
    assert swaps == [None, first, late, None]


@pytest.mark.parametrize("damage", [{"log": "move w f"}, {"cards": "AS AS"}, {"variant": "spider"}, {"mode": "?"}])
async def test_one_damaged_game_takes_nothing_else_with_it(world, player, damage):
    await player.win()
    await player.say("new quadruple", "draw", "new", "draw")
    await world.store.database.write(games.update().where(games.c.number == 3).values(damage))
    assert "Played 1 · won 1" in (await player.say("stats")).text
    assert "game 3 is damaged" in (await player.say("draw")).text
    assert (await player.say("draw")).board.view.stock_count == 154
    assert (await player.say("new")).board
    assert (await player.say("mydata export")).ok


async def test_a_damaged_cache_is_rebuilt_from_the_log(world, player):
    before = await player.say("new", "r f, draw")
    await world.store.database.write(games.update().values(cache="0;nonsense"))
    assert (await player.say("table")).board.view == before.board.view


async def test_sqlite_is_set_up_to_lose_nothing(sqlite_file):
    async with open_store(str(sqlite_file)) as store:
        names = ("journal_mode", "synchronous", "foreign_keys", "busy_timeout")
        async with store.database.transaction() as writer:
            assert [await writer.scalar(text(f"PRAGMA {name}")) for name in names] == ["wal", 2, 1, 5000]


async def assert_a_move_is_refused_and_later_plays_once(player, mend):
    refused = await player.say("draw x2, " * 99 + "draw")
    assert not refused.ok
    assert "wasn't saved" in refused.text
    await mend()
    assert (await player.say("draw")).ok
    assert (await player.game()).history.lines == ("draw", "draw")


async def test_a_locked_database(address):
    async with open_store(address, busy_seconds=0.2) as store, open_store(address) as other:
        player = World(store).player(7)
        await player.say("new", "draw")
        lock = other.database.transaction()
        await (await lock.__aenter__()).execute(games.update().values(plan=""))
        await assert_a_move_is_refused_and_later_plays_once(player, lambda: lock.__aexit__(None, None, None))


async def test_a_read_only_database(world, player):
    database = world.store.database
    switch = "PRAGMA query_only = {}" if database.path else "SET default_transaction_read_only = {}"
    await player.say("new", "draw")
    await database.write(text(switch.format("on")))  # the pool hands the same connection to the next command
    await assert_a_move_is_refused_and_later_plays_once(player, lambda: database.write(text(switch.format("off"))))


async def test_a_full_database(sqlite_file):
    async with open_store(str(sqlite_file)) as store:
        player = World(store).player(7)
        await player.say("new quadruple")
        await store.database.write(text("PRAGMA max_page_count = 1"))
        played = 0
        while (reply := await player.say("draw")).ok:
            played += 1
            assert played < 2000
        assert "wasn't saved" in reply.text
        await store.database.write(text("PRAGMA max_page_count = 100000"))
        await player.say("draw")
        assert (await player.game()).history.move_count == played + 1


async def test_no_command_scans_a_whole_table(sqlite_file):
    queries = []
    async with open_store(str(sqlite_file)) as store:
        await add_games(store, [finished_game(owner, 1) for owner in range(100, 300)], GUILD)
        for engine in (store.database._backend.readers, store.database._backend.writers):
            event.listen(engine.sync_engine, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
        player = World(store).player(7)
        await player.win(start="daily")
        await player.say("new", "stats", "history", "games", "leaderboard", "leaderboard week", "leaderboard all")
    with closing(sqlite3.connect(sqlite_file)) as connection:
        rows = [row for sql, values in queries for row in connection.execute(f"EXPLAIN QUERY PLAN {sql}", values)]
    plans = [row[3].replace(" TABLE ", " ") for row in rows]  # SQLite before 3.36 says "SCAN TABLE games"
    assert any(plan.startswith("SEARCH games") for plan in plans)
    assert [plan for plan in plans if plan.startswith(("SCAN games", "SCAN others", "SCAN members", "SCAN pl"))] == []
