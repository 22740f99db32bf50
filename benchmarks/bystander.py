"""Other players' presses while one player sends the costliest commands known, at the permitted pace."""

import asyncio
import time
from collections import Counter
from itertools import cycle
from statistics import median

from benchmarks.common import report
from benchmarks.latency import SETTLE_SECONDS
from benchmarks.live import live_bot
from benchmarks.load import Crowd, spread
from bot.cli.settings import Settings
from bot.play.games.moves import LONGEST_LOG
from tests.rigs.wire import answered
from tests.samples import DATA

PACE = Settings.model_fields["commands_per_second"].default
BYSTANDERS, PRESSES_PER_SECOND = 20, 10
# Quiet and loud spells take turns, so that a change in the machine's own load falls on both.
ROUNDS, SPELL_SECONDS = 3, 4

*SLOW_ENDING, _ = (DATA / "slow-finish.txt").read_text().splitlines()
QUADRUPLE = SLOW_ENDING[0]
TO_AND_FRO = "f 6d t2,t2 f," * 100
SHUFFLING = ["new canfield CHZR-MHW4-F89D", "draw, w f"]

# What sets each up, and the commands that are then sent in turn.
NUISANCES = {
    "finish, in an ending that defeats its search": (SLOW_ENDING, ["finish"]),
    "resign there, which looks for a finish first": (SLOW_ENDING, ["resign"]),
    "that ending's table": (SLOW_ENDING, ["table"]),
    "200 of next in a line, and undo": ([QUADRUPLE, "draw x54"], ["n," * 200, "undo"]),
    "30 of next, the most played in the main process": ([QUADRUPLE, "draw x54"], ["n," * 30, "undo"]),
    "undo, table and redo after 50,000 draws": ([QUADRUPLE, *["draw x200"] * 250], ["undo 13", "table", "redo 13"]),
    "undo and redo in the longest game allowed": (
        [*SHUFFLING, *[TO_AND_FRO] * (LONGEST_LOG // 2500)],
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


async def run():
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
