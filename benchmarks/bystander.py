"""What other players wait while someone asks for the costliest things known."""

import asyncio
import time
from collections import Counter
from functools import partial
from itertools import count, cycle
from statistics import median

from benchmarks.common import report
from benchmarks.live import SETTLE_SECONDS, live_bot
from benchmarks.load import LONGEST_GAME, Crowd, spread
from bot.cli.settings import Settings
from tests.rigs.wire import Remote, answered
from tests.samples import DATA, chained, first_win

PACE = Settings.model_fields["commands_per_second"].default
BYSTANDERS, PRESSES_PER_SECOND = 20, 10
# Quiet and loud spells take turns, so that a change in the machine's own load falls on both.
ROUNDS, SPELL_SECONDS = 3, 4

*SLOW_ENDING, _ = (DATA / "slow-finish.txt").read_text().splitlines()
QUADRUPLE = SLOW_ENDING[0]

# What sets each up, and the commands that are then sent in turn.
NUISANCES = {
    "finish, in an ending that defeats its search": (SLOW_ENDING, ["finish"]),
    "resign there, which looks for a finish first": (SLOW_ENDING, ["resign"]),
    "that ending's table": (SLOW_ENDING, ["table"]),
    "200 of next in a line, and undo": ([QUADRUPLE, "draw x54"], ["n," * 200, "undo"]),
    "30 of next, the most played in the main process": ([QUADRUPLE, "draw x54"], ["n," * 30, "undo"]),
    "undo, table and redo after 50,000 draws": ([QUADRUPLE, *["draw x200"] * 250], ["undo 13", "table", "redo 13"]),
    "undo and redo in the longest game allowed": (
        LONGEST_GAME,
        ["undo 999", "redo 999"],
    ),
    "check and coach": (SLOW_ENDING, ["check", "coach"]),
    "unreadable text": (
        SLOW_ENDING,
        ["\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}," * 1000, "w t1," * 199 + "drwa"],
    ),
}


async def send(fake, user, text):
    return await fake.slash("move", {"moves": text}, user=user)


async def set_up(fake, user, lines):
    for line in lines:
        paced = asyncio.create_task(asyncio.sleep(1 / PACE))
        message = await answered(fake, await send(fake, user, line))
        assert message["attachments"], message["content"]
        await paced


async def keep_sending(fake, user, commands, seconds):
    """On the beat, whether or not the last has been answered."""
    began, sending = time.monotonic(), []
    for beat, command in zip(range(PACE * seconds), cycle(commands)):
        await asyncio.sleep(began + beat / PACE - time.monotonic())
        sending.append(asyncio.create_task(send(fake, user, command)))
    for exchange in await asyncio.gather(*sending):
        await answered(fake, exchange)


async def presses():
    """Beside one player who sends each of the nuisances at the permitted pace."""
    async with live_bot(commands_per_second=PACE) as (fake, _):
        crowd = Crowd(fake, BYSTANDERS)
        await crowd.sit_down()
        users = dict(zip(NUISANCES, range(1000, 2000), strict=False))
        await asyncio.gather(*(set_up(fake, users[name], lines) for name, (lines, _) in NUISANCES.items()))
        await asyncio.sleep(SETTLE_SECONDS)
        outcomes = Counter()
        for name, (_, commands) in NUISANCES.items():
            quiet, loud = [], []
            for _ in range(ROUNDS):
                quiet += (await crowd.press_steadily(PRESSES_PER_SECOND, SPELL_SECONDS))[0]
                (delays, ended), _ = await asyncio.gather(
                    crowd.press_steadily(PRESSES_PER_SECOND, SPELL_SECONDS),
                    keep_sending(fake, users[name], commands, SPELL_SECONDS),
                )
                loud += delays
                outcomes += ended
            report(name, median(loud) / median(quiet), at_most=1.5, detail=f"{spread(loud)}; quiet {spread(quiet)}")
        failed = outcomes.total() - outcomes["done"]
        report("bystanders' presses refused or late", failed, at_most=0, detail=f"of {outcomes.total()}")


async def seconds_for(fake, user, command, **options):
    began = time.monotonic()
    message = await Remote(fake, user).slash(command, **options)
    assert message["attachments"], message["content"]
    return time.monotonic() - began


async def beside(measure, most, timed, start_nuisance):
    """Times one command in quiet, and then for as long as the nuisance lasts, up to five times."""
    quiet, loud = [], []
    await timed()  # so that its code and its pictures have been loaded
    for _ in range(ROUNDS):
        quiet += [await timed() for _ in range(5)]
        nuisance = await start_nuisance()
        await asyncio.sleep(0.05)
        assert not nuisance.done(), "the nuisance was over too soon to be one"
        for _ in range(5):
            if not nuisance.done():
                loud.append(await timed())
        await nuisance
    detail = (
        f"{1000 * median(loud):.0f} ms against {1000 * median(quiet):.0f} ms; the slowest {1000 * max(loud):.0f} ms"
    )
    report(measure, median(loud) / median(quiet), at_most=most, detail=detail)


async def searches():
    """With one solver worker. Everyone is a new player, so that no answer has been saved."""

    async def ask_for(command):
        await send(fake, user := next(users), f"new {first_win('canfield')['deck']}")
        await send(fake, user, "draw x12")
        return await seconds_for(fake, user, command)

    async def look_back(command):
        win, user = first_win("quadruple"), next(users)
        for line in (f"new quadruple {win['deck']}", *chained(win["line"])):
            await answered(fake, await send(fake, user, line))
        return asyncio.create_task(seconds_for(fake, user, command))

    async with live_bot() as (fake, _):
        users = count(1)
        await asyncio.sleep(SETTLE_SECONDS)
        for command, long in (("check", "review"), ("hint", "review"), ("coach", "review"), ("check", "replay")):
            await beside(
                f"/{command} beside a Quadruple {long}", 3, partial(ask_for, command), partial(look_back, long)
            )


async def deals():
    async def crowd_asks():
        asking = (seconds_for(fake, next(users), "new", variant="double", difficulty="hard") for _ in range(80))
        crowd = asyncio.gather(*asking)
        await asyncio.sleep(0.3)  # until the bot has read them all
        return crowd

    async with live_bot() as (fake, _):
        users = count(1)
        await asyncio.sleep(SETTLE_SECONDS)
        await beside("/new behind 80 hard Double deals", 1.5, lambda: seconds_for(fake, next(users), "new"), crowd_asks)


async def run():
    await presses()
    await searches()
    await deals()
