"""200 people ask for a table at the same moment while others are in mid-game; and a huge export."""

import asyncio
import io
import json
import time
import zipfile
from collections import Counter
from functools import partial

from benchmarks.common import megabytes, report
from benchmarks.live import SETTLE_SECONDS, live_bot
from benchmarks.load import Crowd, spread
from tests.rigs.records import add_games, finished_game
from tests.rigs.wire import answered
from tests.samples import first_win

NEWCOMERS, IN_MID_GAME, PRESSES_PER_SECOND = 200, 100, 20
EXPORTED_GAMES = 20_000
PATIENCE_SECONDS = 600


async def gets_a_table(fake, command, user):
    exchange = await fake.slash(command, user=user)
    return bool(exchange.ack and (await answered(fake, exchange, PATIENCE_SECONDS))["attachments"])


async def rush(command, dailies_found=True):
    async with live_bot(dailies_found=dailies_found) as (fake, _):
        crowd = Crowd(fake, IN_MID_GAME)
        await crowd.sit_down()
        await asyncio.sleep(SETTLE_SECONDS)
        began, presses = time.monotonic(), []
        asking = asyncio.gather(*(gets_a_table(fake, command, 1000 + each) for each in range(NEWCOMERS)))
        while not asking.done():
            presses.append(asyncio.create_task(crowd.press("Draw")))
            await asyncio.wait([asking], timeout=1 / PRESSES_PER_SECOND)
        seconds = time.monotonic() - began
        delays, outcomes = zip(*await asyncio.gather(*presses), strict=True)
    detail = f"the last after {seconds:.1f} s"
    when = "" if dailies_found else ", before its deal is found"
    report(f"/{command} by {NEWCOMERS} at once{when}: tables", sum(asking.result()), at_least=NEWCOMERS, detail=detail)
    failed = len(outcomes) - Counter(outcomes)["done"]
    report(
        "  presses in running games refused or late", failed, at_most=0, detail=f"of {len(delays)}; {spread(delays)}"
    )
    return seconds


async def many_games_of_one_player(store, games):
    """Neighbouring logs differ, so that the export doesn't compress to nothing."""
    line = first_win("canfield")["line"]
    logs = ("\n".join(line[number % len(line) :] + line[: number % len(line)]) for number in range(games))
    await add_games(store, [finished_game(1, number, log=log) for number, log in enumerate(logs, 1)])


async def export():
    async with live_bot(partial(many_games_of_one_player, games=EXPORTED_GAMES)) as (fake, process):
        exchange = await fake.slash("mydata export", user=1)
        await answered(fake, exchange, PATIENCE_SECONDS)
        peak = megabytes(process.pid, "VmHWM")
    ((name, data),) = exchange.calls[-1].files.items()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        games = json.loads(archive.read(*archive.namelist()))["games"]
    report("games in the export", len(games), at_least=EXPORTED_GAMES, detail=f"{name}, {len(data) / 2**20:.1f} MB")
    report("  MB of the main process at its peak", peak, at_most=150)


async def run():
    daily = await rush("daily")
    report("the last /new / the last /daily", await rush("new") / daily, at_most=1.5)
    await rush("daily", dailies_found=False)
    await export()
