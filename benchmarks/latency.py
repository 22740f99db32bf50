"""A whole press over the wire: event in, move committed, picture and buttons out. Rivals take turns."""

import asyncio
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.common import report
from benchmarks.live import SETTLE_SECONDS, live_bot, seconds_to_answer
from benchmarks.picture import baseline_seconds
from bot.engine.moves import DRAW
from tests.rigs.records import add_games, finished_game
from tests.rigs.wire import Remote
from tests.rigs.world import World
from tests.samples import WINS, chained, first_win

PRESSES = 400
PAUSE_SECONDS = 0.03  # the bot tidies up after it has answered, and that belongs to neither measurement


async def timed_press(player, table):
    await asyncio.sleep(PAUSE_SECONDS)
    exchange = await player.push(table, "Draw")
    await asyncio.sleep(PAUSE_SECONDS)
    return seconds_to_answer(exchange), exchange.ack.files["table.png"]


async def baseline():
    async with live_bot() as (fake, _):
        await asyncio.sleep(SETTLE_SECONDS)
        for variant in ("canfield", "quadruple"):
            wins = [(user, win) for user, win in enumerate(WINS, 1) if win["variant"] == variant]
            timed = [pair for user, win in wins async for pair in timed_game(Remote(fake, user), win)]
            press, saving = map(median, zip(*timed, strict=True))
            detail = f"{1000 * press:.1f} ms against {1000 * saving:.1f} ms"
            report(f"{variant}: press / baseline", press / saving, at_most=0.45, detail=detail)


async def timed_game(player, win):
    """The time of a press and of its baseline, at every third move."""
    await player.slash("new", variant=win["variant"], deal=win["deck"])
    for line in chained(win["line"][: len(win["line"]) * 3 // 4], 3):
        seconds, png = await timed_press(player, await player.slash("move", moves=line))
        await player.slash("undo")
        yield seconds, baseline_seconds(png)


async def compare(measure, most, first, second):
    """Two players take turns to draw. Each takes its draws back before it leaves its pass through the stock."""
    seconds = {first: [], second: []}
    for _ in range(PRESSES // 8):
        tables = {player: await player.slash("table") for player in seconds}
        for player, table in list(tables.items()) * 8:
            seconds[player].append((await timed_press(player, table))[0])
        for player in seconds:
            await player.slash("undo", times=8)
    many, few = map(median, seconds.values())
    report(measure, many / few, at_most=most, detail=f"{1000 * many:.1f} ms against {1000 * few:.1f} ms")


async def game_of_draws(store, user, draws):
    """One line of the log for each draw, as if each had been a press."""
    player = World(store).player(user)
    await player.say("new", "draw")
    game = await player.game()
    history = game.history
    for _ in range(draws - 1):
        history = history.play([DRAW], history.table.play(DRAW))
    await store.games.save(replace(game, history=history))


async def long_and_short_games(store):
    await game_of_draws(store, 1, 5005)  # at the same point of a pass as the other
    await game_of_draws(store, 2, 13)


async def many_games(store, games):
    log = "\n".join(first_win("canfield")["line"])
    for start in range(0, games, 5000):
        rows = [finished_game(100 + each // 100, 1 + each % 100, log=log) for each in range(start, start + 5000)]
        await add_games(store, rows)
    await game_of_draws(store, 100, 13)


async def run():
    await baseline()
    async with live_bot(long_and_short_games) as (fake, _):
        await asyncio.sleep(SETTLE_SECONDS)
        await compare("press after 5,000 steps / in the second pass", 1.3, Remote(fake, 1), Remote(fake, 2))
    async with (
        live_bot(partial(many_games, games=100_000)) as (large, _),
        live_bot(partial(many_games, games=10_000)) as (small, _),
    ):
        await asyncio.sleep(SETTLE_SECONDS)
        await compare("press with 100,000 saved games / with 10,000", 1.2, Remote(large, 100), Remote(small, 100))
