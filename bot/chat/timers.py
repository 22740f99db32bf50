"""Runs the features' timed jobs, and notices which servers have the bot."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord.ext import tasks

from bot.chat.roster import Roster
from bot.chat.sender import DiscordSender
from bot.play.scheduler import TICK_SECONDS, Job, carrying_on
from bot.play.service import Service
from bot.text.catalogues import nearest_locale

# Discord allows 50 requests a second. Each of the four frequent jobs takes at most 10, over all processes.
MESSAGES_A_TICK = 20
GRACE_SECONDS = 3


class Timers:
    def __init__(self, client: discord.AutoShardedClient, service: Service, *own_jobs: Job) -> None:
        """`own_jobs` are chat's, which run beside those of the features."""
        self._client, self._service = client, service
        self.roster = Roster(client, self._share, TICK_SECONDS)
        self._scheduler = service.scheduler(DiscordSender(client, self._begin), self.roster)
        self._stopped = False
        self._steps: set[asyncio.Task[None]] = set()
        self._jobs = [*self._scheduler.jobs, *own_jobs]
        self._loops = [self._timer_for(job) for job in self._jobs]

    def start(self) -> None:
        for loop in self._loops:
            if not loop.is_running() and not self._stopped:
                loop.start()

    async def stop(self) -> None:
        """Work under way gets a few seconds to finish, so that it isn't cut off between the database and Discord."""
        self._stopped = True
        for loop in self._loops:
            loop.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                await self._settle()
        for step in self._steps:
            step.cancel()
        if running := {*self._steps, *filter(None, (loop.get_task() for loop in self._loops))}:
            await asyncio.wait(running)

    async def tick(self) -> None:
        """Run each frequent job once, to its end. This is for a simulator, which stops the timers."""
        for job in self._jobs:
            if job.seconds == TICK_SECONDS:
                await job.run(MESSAGES_A_TICK)
        await self._settle()

    async def catch_up(self, shard: int) -> None:
        """Catch up with servers that added or removed the bot, or changed their language, while it was offline."""

        async def step() -> None:
            for guild in await self._service.known_servers():
                if (guild >> 22) % (self._client.shard_count or 1) == shard:
                    # A server that is only down in an outage is still in the cache, so it isn't forgotten.
                    found = self._client.get_guild(guild)
                    await (self.note_server(found) if found else self._service.note_bot_absent(guild))

        await self._take(step)

    async def note_server(self, guild: discord.Guild) -> None:
        if not guild.unavailable:
            await self._service.note_bot_present(guild.id, nearest_locale(guild.preferred_locale.value))

    def _timer_for(self, job: Job) -> tasks.Loop[Any]:
        @tasks.loop(seconds=job.seconds)
        async def loop() -> None:
            if job.runs_at_start or loop.current_loop:
                await self._take(lambda: job.run(self._share()))

        return loop

    async def _take(self, step: Callable[[], Awaitable[None]]) -> None:
        if not self._stopped:
            await asyncio.shield(self._begin(step))

    def _begin(self, step: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def carefully() -> None:
            with carrying_on():
                await step()

        self._steps.add(task := asyncio.create_task(carefully()))
        task.add_done_callback(self._steps.discard)
        return task

    async def _settle(self) -> None:
        while self._steps:
            await asyncio.wait(self._steps)

    def _share(self) -> int:
        ours, shards = self._client.shard_ids, self._client.shard_count
        return max(1, MESSAGES_A_TICK * len(ours) // shards) if ours and shards else MESSAGES_A_TICK
