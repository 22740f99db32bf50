"""Many players at once over the wire: steady load, overload, a saturated solver pool, and memory."""

import asyncio
import random
import time
from collections import Counter
from statistics import median

from benchmarks.common import percentile, report
from benchmarks.live import live_bot, seconds_to_answer
from bot.engine.cards import write_cards
from bot.engine.deals import shuffle
from bot.engine.variants import CANFIELD, QUADRUPLE
from bot.play.service import BUSY
from tests.rigs.wire import Remote, answered, moves_shown

PLAYERS = 1000
HINT_SHARE = 0.02
MEMORY_PRESSES = 50_000
OVERLOAD_PER_SECOND = 500


class Crowd:
    """A quarter of the players have Quadruple. Nobody presses again before being answered.

    Their games are practice, where a hint searches without asking first.
    """

    def __init__(self, fake, players=PLAYERS):
        self.players = players
        self.fake, self.idle, self.tables, self.draws = fake, asyncio.Queue(), {}, Counter()

    async def sit_down(self):
        for user in range(1, self.players + 1):
            variant = CANFIELD if user % 4 else QUADRUPLE
            deck = write_cards(shuffle(f"crowd-{user}", variant.decks))
            self.tables[user] = await Remote(self.fake, user).slash("new", variant=variant.id, deal=deck)
            self.idle.put_nowait(user)

    async def press(self, label):
        """(seconds to Discord's first answer, how it ended)."""
        user = await self.idle.get()
        if label == "Hint":
            exchange = await self.fake.slash("hint", user=user)
        else:
            exchange = await Remote(self.fake, user).push(self.tables[user], label)
        if not exchange.ack:
            self.idle.put_nowait(user)
            return float("inf"), "late"
        await answered(self.fake, exchange)
        outcome = "done" if exchange.calls[-1].files else f"{label} busy"
        if label == "Hint" and outcome == "done":
            self.tables[user] = exchange.message
        self.draws[user] += label == "Draw" and outcome == "done"
        self.fake.forget(exchange)
        self.idle.put_nowait(user)
        return seconds_to_answer(exchange), outcome

    async def press_steadily(self, per_second, seconds, hints=0.0):
        rng, presses, due = random.Random(0), [], time.monotonic()
        for _ in range(per_second * seconds):
            due += rng.expovariate(per_second)
            await asyncio.sleep(due - time.monotonic())
            presses.append(asyncio.create_task(self.press("Hint" if rng.random() < hints else "Draw")))
        delays, outcomes = zip(*await asyncio.gather(*presses), strict=True)
        return delays, Counter(outcomes)

    async def moves_astray(self):
        for user in self.tables:
            self.tables[user] = await Remote(self.fake, user).slash("table")
        return sum(abs(moves_shown(table) - self.draws[user]) for user, table in self.tables.items())


def spread(delays):
    return f"p50 {1000 * median(delays):.0f} ms, p99 {1000 * percentile(delays, 0.99):.0f} ms"


async def resident_megabytes(process):
    ps = await asyncio.create_subprocess_exec(
        "ps", "-o", "rss=", "-p", str(process.pid), stdout=asyncio.subprocess.PIPE
    )
    return int((await ps.communicate())[0]) / 1024


async def steady_load(crowd):
    delays, outcomes = await crowd.press_steadily(50, 120, HINT_SHARE)
    detail = f"{len(delays)} presses, {outcomes['Draw busy']} moves and {outcomes['Hint busy']} hints told busy; "
    detail += spread(delays)
    report("50 presses a second for 2 minutes: missed deadlines", outcomes["late"], at_most=0, detail=detail)
    report("  moves lost or doubled", await crowd.moves_astray(), at_most=0)


async def overload(crowd):
    delays, outcomes = await crowd.press_steadily(OVERLOAD_PER_SECOND, 10)
    detail = f"{outcomes['done']} played, {outcomes['Draw busy']} busy; {spread(delays)}"
    report(
        f"{OVERLOAD_PER_SECOND} presses a second for 10 s: missed deadlines", outcomes["late"], at_most=0, detail=detail
    )
    delays, outcomes = await crowd.press_steadily(50, 5)
    report(
        "  busy or late in the 5 s after", outcomes["Draw busy"] + outcomes["late"], at_most=0, detail=spread(delays)
    )
    report("  moves lost or doubled", await crowd.moves_astray(), at_most=0)


async def saturated_pool(crowd):
    async def keep_asking(player):
        await player.slash("new", deal=write_cards(shuffle("x89", 1)))  # takes the solver seconds to prove lost
        while asking:
            refusals[(await player.slash("hint"))["content"] == BUSY] += 1
            await asyncio.sleep(1)

    idle, _ = await crowd.press_steadily(20, 10)
    asking, refusals = True, Counter()
    askers = [asyncio.create_task(keep_asking(Remote(crowd.fake, PLAYERS + 1 + each))) for each in range(12)]
    await asyncio.sleep(1)
    saturated, _ = await crowd.press_steadily(20, 10)
    asking = False
    await asyncio.gather(*askers)
    detail = f"{spread(saturated)}; {refusals[True]} searches were told busy"
    report("press with the solver pool full / with it idle", median(saturated) / median(idle), detail=detail)


async def memory(crowd, process):
    async def keep_pressing(presses):
        for _ in range(presses):
            await crowd.press("Draw")

    readings = []
    for _ in range(10):
        await asyncio.gather(*(keep_pressing(MEMORY_PRESSES // 100) for _ in range(10)))
        readings.append(await resident_megabytes(process))
    detail = " ".join(f"{reading:.0f}" for reading in readings)
    report(f"MB of the main process, most over {MEMORY_PRESSES:,} presses", max(readings), at_most=150, detail=detail)
    report("  at the end / after the first fifth", readings[-1] / readings[1], at_most=1.05)


async def run():
    async with live_bot() as (fake, process):
        crowd = Crowd(fake)
        await crowd.sit_down()
        await steady_load(crowd)
        await saturated_pool(crowd)
        await memory(crowd, process)
        await overload(crowd)
        report("  MB of the main process afterwards", await resident_megabytes(process), at_most=150)
