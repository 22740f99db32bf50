"""Presses served a second, beside the first release. The two bots take turns, and only one works at a time."""

import asyncio
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import mean

from benchmarks.common import report
from benchmarks.latency import SETTLE_SECONDS
from benchmarks.live import FIRST_RELEASE, first_release, live_bot
from benchmarks.load import OVERLOAD_PER_SECOND, Crowd, spread

ROUNDS, TURN_SECONDS, OVERLOAD_SECONDS = 3, 5, 10
AT_ONCE = (4, 16, 64)


async def served_per_second(crowd, at_once):
    """Each of these presses again as soon as it is answered."""

    async def keep_pressing():
        played = 0
        while time.monotonic() < began + TURN_SECONDS:
            played += (await crowd.press("Draw"))[1] == "done"
        return played

    began = time.monotonic()
    played = await asyncio.gather(*(keep_pressing() for _ in range(at_once)))
    return sum(played) / (time.monotonic() - began)


async def most_served(crowds):
    rates = {crowd: defaultdict(list) for crowd in crowds}
    for at_once in AT_ONCE * ROUNDS:
        for crowd in crowds:
            rates[crowd][at_once].append(await served_per_second(crowd, at_once))
    return [max(map(mean, rates[crowd].values())) for crowd in crowds]


async def overloaded(crowd, most):
    """The share of its best rate that it keeps, counting until its last answer."""
    began = time.monotonic()
    delays, outcomes = await crowd.press_steadily(OVERLOAD_PER_SECOND, OVERLOAD_SECONDS)
    seconds = time.monotonic() - began
    rate = outcomes["done"] / seconds
    return rate / most, f"{rate:.0f} a second over {seconds:.1f} s, {outcomes['late']} late; {spread(delays)}"


async def run():
    async with AsyncExitStack() as stack:
        then = await stack.enter_async_context(first_release())
        bots = [await stack.enter_async_context(each) for each in (live_bot(), live_bot(source=then))]
        crowds = [Crowd(fake) for fake, _ in bots]
        for crowd in crowds:
            await crowd.sit_down()
        await asyncio.sleep(SETTLE_SECONDS)
        most, most_then = await most_served(crowds)
        detail = f"{most:.0f} against {most_then:.0f}"
        report(f"most presses served a second / {FIRST_RELEASE}'s", most / most_then, at_least=1.5, detail=detail)
        share, detail = await overloaded(crowds[0], most)
        report(
            f"moves played when {OVERLOAD_PER_SECOND} a second are offered / the most",
            share,
            at_least=0.7,
            detail=detail,
        )
        share, detail = await overloaded(crowds[1], most_then)
        report(f"  the same for {FIRST_RELEASE}", share, detail=detail)
