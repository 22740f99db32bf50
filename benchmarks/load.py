"""Many players at once over the wire: steady load, overload, a saturated solver pool, and memory."""

import asyncio
import random
import time
from collections import Counter
from statistics import median

from benchmarks.common import megabytes, percentile, report
from benchmarks.live import live_bot, seconds_to_answer
from bot.engine.cards import write_cards
from bot.engine.deals import shuffle
from bot.engine.variants import CANFIELD, QUADRUPLE
from bot.play.admission import BUSY
from bot.play.tables.moves import LONGEST_LOG
from tests.rigs.wire import Remote, answered, version_shown
from tests.samples import chained, first_win

PLAYERS = 1000
HINT_SHARE = 0.02
MEMORY_PRESSES = 50_000
OVERLOAD_PER_SECOND = 500
REPLAYS = 50
UNDECIDED = f"new strict {write_cards(shuffle('bench-memory-18', 1))}"  # it fills the solver's largest table
TO_AND_FRO = "f 6d t2,t2 f," * 100
LONGEST_GAME = ["new canfield CHZR-MHW4-F89D", "draw, w f", *[TO_AND_FRO] * (LONGEST_LOG // 2500)]


class Crowd:
    """A quarter of the players have Quadruple. Nobody presses again before being answered.

    Their games are practice, where a hint searches without asking first.
    """

    def __init__(self, fake, players=PLAYERS):
        self.players, self.dealt = players, {}
        self.fake, self.idle, self.tables, self.draws = fake, asyncio.Queue(), {}, Counter()

    async def sit_down(self):
        for user in range(1, self.players + 1):
            variant = CANFIELD if user % 4 else QUADRUPLE
            deck = write_cards(shuffle(f"crowd-{user}", variant.decks))
            self.tables[user] = await Remote(self.fake, user).slash("new", variant=variant.id, deal=deck)
            self.dealt[user] = version_shown(self.tables[user])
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
        return sum(
            abs(version_shown(table) - self.dealt[user] - self.draws[user]) for user, table in self.tables.items()
        )


def spread(delays):
    return f"p50 {1000 * median(delays):.0f} ms, p99 {1000 * percentile(delays, 0.99):.0f} ms"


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
    async def keep_asking(user):
        await Remote(crowd.fake, user).slash("move", moves=UNDECIDED)
        while asking:
            answer = await answered(crowd.fake, await crowd.fake.slash("hint", user=user), 600)
            refusals[answer["content"] == BUSY] += 1
            await asyncio.sleep(1)

    idle, _ = await crowd.press_steadily(20, 10)
    asking, refusals = True, Counter()
    askers = [asyncio.create_task(keep_asking(PLAYERS + 1 + each)) for each in range(12)]
    await asyncio.sleep(1)
    saturated, _ = await crowd.press_steadily(20, 10)
    asking = False
    await asyncio.gather(*askers)
    detail = f"{spread(saturated)}; {refusals[True]} searches were told busy"
    report("press with the solver pool full / with it idle", median(saturated) / median(idle), detail=detail)


async def many_presses(crowd, process):
    async def keep_pressing(presses):
        for _ in range(presses):
            await crowd.press("Draw")

    readings = []
    for _ in range(10):
        await asyncio.gather(*(keep_pressing(MEMORY_PRESSES // 100) for _ in range(10)))
        readings.append(megabytes(process.pid))
    detail = " ".join(f"{reading:.0f}" for reading in readings)
    report(f"MB of the main process, most over {MEMORY_PRESSES:,} presses", max(readings), at_most=150, detail=detail)
    report("  at the end / after the first fifth", readings[-1] / readings[1], at_most=1.05)


async def times():
    async with live_bot() as (fake, _):
        crowd = Crowd(fake)
        await crowd.sit_down()
        await steady_load(crowd)
        await saturated_pool(crowd)
        await overload(crowd)


async def memory():
    async with live_bot() as (fake, process):
        crowd = Crowd(fake)
        await crowd.sit_down()
        await many_presses(crowd, process)
        await crowd.press_steadily(OVERLOAD_PER_SECOND, 10)
        report("  MB of the main process after an overload", megabytes(process.pid), at_most=150)


async def play(player, lines):
    for line in lines:
        message = await player.slash("move", moves=line)
    assert message["attachments"], message["content"]


async def replays():
    """Of a won game of Quadruple, each by another player."""
    win = first_win("quadruple")
    async with live_bot() as (fake, process):
        players = [Remote(fake, user) for user in range(1, REPLAYS + 1)]
        for player in players:
            await play(player, [f"new quadruple {win['deck']}", *chained(win["line"])])
        before = megabytes(process.pid)
        for player in players:
            await play(player, ["replay"])
        grown = megabytes(process.pid) - before
    report(f"MB that {REPLAYS} replays add to the main process", grown, at_most=15, detail=f"to {before}")


async def longest_game():
    async with live_bot() as (fake, process):
        player = Remote(fake, 1)
        await play(player, [*LONGEST_GAME, "resign", "yes"])
        for command in ("review", "replay"):
            message = await answered(fake, await fake.slash(command, user=1), 600)
            assert message["attachments"], message["content"]
            report(f"peak MB after the longest game's {command}", megabytes(process.pid, "VmHWM"), at_most=150)


async def run():
    for part in (times, memory, replays, longest_game):
        await part()
