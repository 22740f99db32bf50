"""The memory of the whole bot, with default settings: after a few games, and with every search at its limit."""

import asyncio
from pathlib import Path

from benchmarks.common import megabytes, report
from benchmarks.live import live_bot
from benchmarks.load import LONGEST_GAME, UNDECIDED, Crowd, spread
from bot.cli.settings import Settings
from tests.rigs.wire import answered
from tests.samples import chained, first_win

WORKERS = Settings.model_fields["solver_workers"].default
PATIENCE_SECONDS = 600


async def say(fake, user, *lines):
    """Returns the last answer."""
    for line in lines:
        message = await answered(fake, await fake.slash("move", {"moves": line}, user=user), PATIENCE_SECONDS)
    return message


async def get_picture(fake, user, line):
    message = await say(fake, user, line)
    assert message["attachments"], message["content"]


def of_all_processes(process, measure="VmRSS"):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    children = [pid for thread in threads for pid in (thread / "children").read_text().split()]
    return sum(megabytes(pid, measure) for pid in (process.pid, *children))


def winning(variant):
    win = first_win(variant)
    return [f"new {variant} {win['deck']}", *chained(win["line"])]


async def typical():
    """The bot also finds its daily deals, as at a first start."""
    async with live_bot(dailies_found=False, solver_workers=WORKERS) as (fake, process):
        report("MB at the start", of_all_processes(process))
        for user, variant in enumerate(("canfield", "quadruple", "canfield"), 1):
            deal, first, *rest = winning(variant)
            for line in ("daily", f"new {variant}", deal, first, "coach", "hint", *rest, "review", "replay", "puzzle"):
                await get_picture(fake, user, line)
        report("MB after three games with coach, review and replay", of_all_processes(process), at_most=160)


async def worst():
    """Twice as many of the largest searches as may run at once, beside hard deals, daily deals and presses."""
    async with live_bot(dailies_found=False, solver_workers=WORKERS) as (fake, process):
        crowd = Crowd(fake, 100)
        await crowd.sit_down()
        requests = [
            ([UNDECIDED], "hint"),
            ([UNDECIDED, "draw x12"], "check"),
            (winning("quadruple")[:3], "coach"),
            ([UNDECIDED, "draw x12", "resign", "yes"], "review"),
            (winning("quadruple"), "review"),
            (winning("quadruple"), "replay"),
            ([], "new double hard"),
        ] * WORKERS + [([*LONGEST_GAME, "resign", "yes"], "review")]
        for user, (lines, _) in enumerate(requests, 1000):
            await say(fake, user, "help", *lines)
        before = of_all_processes(process)
        searches = (get_picture(fake, user, command) for user, (_, command) in enumerate(requests, 1000))
        (delays, outcomes), *_ = await asyncio.gather(crowd.press_steadily(10, 10), *searches)
        report("peak MB with every search at its limit", of_all_processes(process, "VmHWM"), at_most=300)
        report("  MB afterwards", of_all_processes(process), detail=f"{before} before")
        failed = outcomes.total() - outcomes["done"]
        report("  presses refused or late meanwhile", failed, at_most=0, detail=spread(delays))


async def run():
    await typical()
    await worst()
