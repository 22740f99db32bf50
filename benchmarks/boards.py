"""A page of each board for 5,000 members with 40 wins each, against only fetching the server's results."""

import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from statistics import median

from benchmarks.common import report
from benchmarks.live import scratch_folder
from bot.days import DAY_MS, day_of
from bot.store.store import open_store
from tests.rigs.records import add_games, finished_game
from tests.rigs.world import GUILD, NOON, World

MEMBERS, WINS_EACH, ROUNDS = 5000, 40, 7
SUNDAY = NOON + 4 * DAY_MS  # when a week's boards are fullest
BOARDS = ("all", "week", "today", "league")


def game_of(player, number):
    """Two wins a day up to today: that day's daily, and another deal."""
    age = (WINS_EACH - number) // 2
    daily = {} if number % 2 else {"mode": "daily", "day": day_of(SUNDAY) - timedelta(days=age)}
    card_moves, draws = 60 + player * number % 37, 30 + (player + number) % 61
    log = "move w t1\n" * card_moves + "draw\n" * draws
    figures = {
        "moves": card_moves + draws,
        "card_moves": card_moves,
        "active_ms": 200_000 + player,
        "peeked": (player + number) % 5 == 0,
    }
    return finished_game(player, number, ended_at=SUNDAY - age * DAY_MS, played_at=SUNDAY, log=log, **figures, **daily)


def seconds_to_fetch(path):
    """What a bot that ranked in Python would spend before it began."""
    with closing(sqlite3.connect(path)) as database:
        began = time.perf_counter()
        query = (
            "SELECT player, moves, active_ms, ended_at FROM games JOIN members USING (player) WHERE members.guild = ?"
        )
        assert len(database.execute(query, [GUILD]).fetchall()) == MEMBERS * WINS_EACH
        return time.perf_counter() - began


async def seconds_for(player, command):
    began = time.perf_counter()
    text = (await player.say(command)).text
    assert f"{MEMBERS:,} players" in text, text
    return time.perf_counter() - began


async def run():
    async with scratch_folder() as folder, open_store(str(folder / "games.db")) as store:
        for number in range(1, WINS_EACH + 1):  # day by day, so that one player's games lie among everyone else's
            await add_games(store, [game_of(player, number) for player in range(1, MEMBERS + 1)], GUILD)
        world = World(store)
        world.now = SUNDAY
        player, pages = world.player(MEMBERS // 2), range(1, MEMBERS // 10, MEMBERS // 10 // ROUNDS + 1)
        for period in BOARDS:
            pairs = [
                (await seconds_for(player, f"leaderboard {period} {page}"), seconds_to_fetch(store.database.path))
                for page in pages
            ]
            ours, fetching = map(median, zip(*pairs, strict=True))
            detail = f"{1000 * ours:.0f} ms against {1000 * fetching:.0f} ms"
            report(f"/leaderboard {period} / fetching", ours / fetching, at_most=0.5, detail=detail)
