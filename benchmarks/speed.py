"""Presses served a second, against the most pictures that the baseline could save on one core."""

import asyncio
import time
from statistics import mean, median

from benchmarks.common import report
from benchmarks.live import SETTLE_SECONDS, live_bot
from benchmarks.load import OVERLOAD_PER_SECOND, Crowd, spread
from benchmarks.picture import baseline_seconds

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


async def most_served(crowd):
    rates = {at_once: [] for at_once in AT_ONCE}
    for at_once in AT_ONCE * ROUNDS:
        rates[at_once].append(await served_per_second(crowd, at_once))
    return max(map(mean, rates.values()))


async def baselines_per_second(crowd):
    """For the crowd's own mix of tables."""
    tables = [await crowd.fake.slash("table", user=user) for user in range(1, 21)]
    return 1 / mean(median(baseline_seconds(each.ack.files["table.png"]) for _ in range(3)) for each in tables)


async def overloaded(crowd, most):
    """The share of its best rate that it keeps, counting until its last answer."""
    began = time.monotonic()
    delays, outcomes = await crowd.press_steadily(OVERLOAD_PER_SECOND, OVERLOAD_SECONDS)
    seconds = time.monotonic() - began
    rate = outcomes["done"] / seconds
    return rate / most, f"{rate:.0f} a second over {seconds:.1f} s, {outcomes['late']} late; {spread(delays)}"


async def run():
    async with live_bot() as (fake, _):
        crowd = Crowd(fake)
        await crowd.sit_down()
        await asyncio.sleep(SETTLE_SECONDS)
        most = await most_served(crowd)
        share, detail = await overloaded(crowd, most)
        saved = await baselines_per_second(crowd)
    report("most presses served / baselines saved, a second", most / saved, detail=f"{most:.0f} against {saved:.0f}")
    report(
        f"moves played when {OVERLOAD_PER_SECOND} a second are offered / the most", share, at_least=0.7, detail=detail
    )
