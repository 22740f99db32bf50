"""`kill -9` at 200 random moments while four players press as fast as they can."""

import random

from benchmarks.common import report
from benchmarks.live import scratch_folder
from tests.rigs.fake_discord import FakeDiscord
from tests.rigs.killing import kill_repeatedly

KILLS = 200


async def run():
    async with scratch_folder() as folder, FakeDiscord() as fake:
        fake.keeps_calls = False
        tally = await kill_repeatedly(fake, folder / "games.db", folder / "bot.log", KILLS, random.Random(0))
    detail = f"of {tally['answered']}; {tally['saved unanswered']} more were saved but not yet answered"
    report("answered moves lost", tally["lost"], at_most=0, detail=detail)
    report("moves played twice", tally["doubled"], at_most=0)
