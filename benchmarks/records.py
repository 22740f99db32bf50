"""/stats and /leaderboard with a million finished games against 100,000, for one player and server."""

import time
from contextlib import AsyncExitStack
from datetime import timedelta
from statistics import median

from benchmarks.common import report
from benchmarks.live import scratch_folder
from bot.days import DAY_MS, day_of
from bot.store.store import open_store
from tests.rigs.records import add_games, finished_game
from tests.rigs.world import GUILD, NOON, World

GAMES_EACH, MEMBERS = 200, 50
COMMANDS = ("stats", "leaderboard today", "leaderboard week", "leaderboard all")


def game_of(player, number, games=GAMES_EACH):
    """A game a day up to today. Every other one is a daily, and a third are lost."""
    age = games - number
    daily = {} if age % 2 else {"mode": "daily", "day": day_of(NOON) - timedelta(days=age)}
    lost = {} if (player + number) % 3 else {"status": "resigned", "home": 20}
    figures = {"ended_at": NOON - age * DAY_MS, "moves": 100 + player * number % 97}
    return finished_game(player, number, **figures, **daily, **lost)


async def fill(store, games):
    """Day by day, so that one player's games lie scattered among everyone else's."""
    players = range(1, games // GAMES_EACH + 1)
    for number in range(1, GAMES_EACH + 1):
        await add_games(store, [game_of(player, number) for player in players[:MEMBERS]], GUILD)
        await add_games(store, [game_of(player, number) for player in players[MEMBERS:]], GUILD + 1)


async def long_history():
    """/stats, with its picture, for a player with ten times as many games as another."""
    async with scratch_folder() as folder, open_store(str(folder / "games.db")) as store:
        seconds = {2_000: [], 200: []}
        for games in seconds:
            await add_games(store, [game_of(games, number, games) for number in range(1, games + 1)], GUILD)
        for games in [*seconds] * 30:
            player, began = World(store).player(games), time.perf_counter()
            await player.draft(await player.say("stats"))
            seconds[games].append(time.perf_counter() - began)
    many, few = map(median, seconds.values())
    report("/stats of 2,000 games / of 200", many / few, detail=f"{1000 * many:.1f} ms against {1000 * few:.1f} ms")


async def run():
    await long_history()
    async with scratch_folder() as folder, AsyncExitStack() as stack:
        players = []
        for games in (1_000_000, 100_000):
            store = await stack.enter_async_context(open_store(str(folder / f"{games}.db")))
            await fill(store, games)
            players.append(World(store).player(1))
        for command in COMMANDS:
            seconds = {player: [] for player in players}
            for player in players * 30:
                began = time.perf_counter()
                reply = await player.say(command)
                seconds[player].append(time.perf_counter() - began)
                if not reply.ok:
                    raise RuntimeError(reply.text)
            many, few = map(median, seconds.values())
            report(f"/{command}", many / few, at_most=2, detail=f"{1000 * many:.1f} ms against {1000 * few:.1f} ms")
