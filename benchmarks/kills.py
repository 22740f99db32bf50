"""`kill -9` at 1,000 random moments while four players press as fast as they can.

Each life of the bot is forked from a process that has only imported it, which spares a second of loading. Everything
from reading the settings and opening the database onwards happens anew.
"""

import asyncio
import multiprocessing
import os
import random
import signal
import sys

from benchmarks.common import report
from benchmarks.live import scratch_folder
from tests.rigs import launch
from tests.rigs.fake_discord import FakeDiscord
from tests.rigs.killing import kill_repeatedly

KILLS = 1000


def live(arguments, env, cwd, log):
    os.environ.update(env)
    os.chdir(cwd)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    sys.argv[1:] = arguments
    launch.main()


class Forked:
    """As much of an asyncio process as the stand-in uses."""

    def __init__(self, *args):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "bot.cli.serve"])
        self._process = context.Process(target=live, args=args)
        self._process.start()
        self._ending = asyncio.create_task(asyncio.to_thread(self._process.join))

    @property
    def returncode(self):
        return self._process.exitcode if self._ending.done() else None

    async def wait(self):
        await asyncio.shield(self._ending)

    def send_signal(self, number):
        os.kill(self._process.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class ForkingDiscord(FakeDiscord):
    async def spawn(self, *arguments, env, cwd, stderr):
        return Forked([str(self.port), *arguments], env, cwd, stderr.name)


async def run():
    async with scratch_folder() as folder, ForkingDiscord() as fake:
        fake.keeps_calls = False
        tally = await kill_repeatedly(fake, folder / "games.db", folder / "bot.log", KILLS, random.Random(0))
    detail = f"of {tally['answered']} over {KILLS} kills; {tally['saved unanswered']} more were saved but not answered"
    report("answered moves lost", tally["lost"], at_most=0, detail=detail)
    report("moves played twice", tally["doubled"], at_most=0)
