"""A page of each board for 5,000 members with 40 wins each, beside the first release on the same games."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import AsyncExitStack, closing
from datetime import timedelta
from statistics import median

from benchmarks.common import report
from benchmarks.live import FIRST_RELEASE, first_release, scratch_folder
from bot.play.calendar import DAY_MS, day_of
from tests.rigs.records import finished_game
from tests.rigs.wire import ROOT
from tests.rigs.world import GUILD, NOON

MEMBERS, WINS_EACH, ROUNDS = 5000, 40, 7
SUNDAY = NOON + 4 * DAY_MS  # when a week's boards are fullest
# The target is a tenth of the first release's all-time page, which took seconds. Each board is also shown beside its
# nearest counterpart there.
BOARDS = {"all": "all", "week": "week", "today": "today", "league": "week"}

# Runs under either release, whose source is the working folder. Answers each line with the seconds it took.
_ASKER = f"""
import asyncio, sys, time
from bot.play.screens import Request
from bot.play.service import Service
from bot.store.store import open_store

async def main():
    async with open_store(sys.argv[1], busy_seconds=600) as store:
        service = Service(store, None, None, lambda: {SUNDAY})
        for line in sys.stdin:
            began = time.perf_counter()
            reply = await service.run(Request({MEMBERS // 2}, {GUILD}), line)
            assert "{MEMBERS:,} players" in reply.text, reply.text
            print(time.perf_counter() - began, flush=True)

asyncio.run(main())
"""


def game_of(player, number):
    """Two wins a day up to today: that day's daily, and another deal."""
    age = (WINS_EACH - number) // 2
    daily = {} if number % 2 else {"origin": "daily", "day": str(day_of(SUNDAY) - timedelta(days=age))}
    card_moves, draws = 60 + player * number % 37, 30 + (player + number) % 61
    log = "move w t1\n" * card_moves + "draw\n" * draws
    figures = {"moves": card_moves + draws, "active_ms": 200_000 + player, "used_undo": (player + number) % 5 == 0}
    return finished_game(player, number, ended_at=SUNDAY - age * DAY_MS, played_at=SUNDAY, log=log, **figures, **daily)


def fill(path):
    """In the first release's schema, and day by day, so that one player's games lie among everyone else's."""
    players = range(1, MEMBERS + 1)
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany("INSERT INTO players (id) VALUES (?)", zip(players))
        database.executemany(f"INSERT INTO members VALUES ({GUILD}, ?)", zip(players))
        for number in range(1, WINS_EACH + 1):
            rows = [game_of(player, number) for player in players]
            names = list(rows[0])
            database.executemany(f"INSERT INTO games ({', '.join(names)}) VALUES (:{', :'.join(names)})", rows)


async def start(source, database):
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", _ASKER, database, cwd=source, env={"PYTHONPATH": str(source)}, stdin=pipe, stdout=pipe
    )


async def stop(asker):
    asker.stdin.close()
    await asker.wait()


async def seconds_for(asker, period, page):
    asker.stdin.write(f"leaderboard {period} {page}\n".encode())
    return float(await asker.stdout.readline())


async def run():
    async with AsyncExitStack() as stack:
        folder, old_source = [await stack.enter_async_context(each()) for each in (scratch_folder, first_release)]
        await stop(await start(old_source, folder / "then.db"))
        fill(folder / "then.db")
        now = await start(ROOT, shutil.copy(folder / "then.db", folder / "now.db"))
        then = await start(old_source, folder / "then.db")
        for asker in (now, then):
            stack.push_async_callback(stop, asker)
            await seconds_for(asker, "all", 1)  # past start-up and the migration
        pages, dearest = range(1, MEMBERS // 10, MEMBERS // 10 // ROUNDS + 1), None
        for period, old_period in BOARDS.items():
            pairs = [(await seconds_for(now, period, n), await seconds_for(then, old_period, n)) for n in pages]
            ours, theirs = map(median, zip(*pairs, strict=True))
            dearest = dearest or theirs
            detail = f"{1000 * ours:.0f} ms against {1000 * dearest:.0f} ms"
            report(f"/leaderboard {period} / {FIRST_RELEASE}'s all time", ours / dearest, at_most=0.1, detail=detail)
            if old_period != "all":
                report(f"  beside its own {old_period} board", ours / theirs, detail=f"{1000 * theirs:.0f} ms")
