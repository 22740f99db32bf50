"""No answered move is lost, none is played twice, and the next press shows the right table."""

import random
import sqlite3
from contextlib import closing

import pytest

from tests.rigs.killing import kill_repeatedly
from tests.rigs.wire import Remote, answered, moves_shown

pytestmark = pytest.mark.slow


async def test_kills_at_random_moments(fake, sqlite_file, log):
    tally = await kill_repeatedly(fake, sqlite_file, log, kills=3, rng=random.Random(1))
    assert tally["answered"]
    assert (tally["lost"], tally["doubled"]) == (0, 0)


async def test_429_5xx_and_dropped_connections(fake, bot, log):
    player = Remote(fake, 7)
    faults = [
        lambda: fake.fail_once("callback", 429, retry_after=0.05),
        lambda: fake.fail_once("callback", 502),
        lambda: fake.drop_once("callback"),
        lambda: fake.drop_once("callback", after_handling=True),
    ]
    async with bot():
        table = await player.slash("new", variant="double", difficulty="random")
        for moves, fault in enumerate(faults, 1):
            fault()
            exchange = await player.push(table, "Draw")
            assert await fake.wait(exchange, 2, 30)
            assert moves_shown(table) == moves
        assert moves_shown(await player.slash("table")) == len(faults)
    assert "Traceback" not in log.read_text()
    assert "token1" not in log.read_text()


async def test_a_lost_reply_or_a_deleted_message(fake, bot, log):
    player = Remote(fake, 7)
    async with bot():
        table = await player.slash("new", variant="double", difficulty="random")
        fake.fail_once("callback", 404, 10062)  # the interaction has expired
        await player.push(table, "Draw")
        assert moves_shown(table) == 0
        assert moves_shown(await player.press(table, "Draw")) == 1

        fake.fail_once("callback", 404, 10008)  # the table was deleted just after the press
        exchange = await player.push(table, "Draw")
        assert await fake.wait(exchange, 2, 30)
        assert moves_shown(exchange.message) == 2

        fake.messages.clear()
        assert moves_shown(await player.slash("draw")) == 3
    assert "Traceback" not in log.read_text()


async def test_a_reconnect_that_repeats_an_event_plays_it_once(fake, bot):
    player = Remote(fake, 7)
    async with bot():
        await player.slash("new", variant="double", difficulty="random")
        drawn = await fake.slash("draw", user=7)
        await answered(fake, drawn)
        await fake.reconnect()
        await fake.dispatch("INTERACTION_CREATE", drawn.payload)
        assert moves_shown(await player.slash("draw")) == 2


async def test_a_slow_database_is_met_with_a_deferral(fake, bot, sqlite_file):
    player = Remote(fake, 7)
    async with bot():
        table = await player.slash("new", variant="double", difficulty="random")
        with closing(sqlite3.connect(sqlite_file, timeout=30)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            exchange = await player.push(table, "Draw")
        assert exchange.ack.body["type"] == 6
        assert moves_shown(await answered(fake, exchange)) == 1
