"""Keeps the time for the daily post, races and dealing ahead, and carries their messages."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any

import discord
from discord.ext import tasks

from bot.chat.components import custom_ids, view_of
from bot.chat.custom_ids import ANYONE
from bot.chat.delivery import DISCORD_ERRORS, describe
from bot.chat.messages import Draft
from bot.play.screens import Screen
from bot.play.servers.rounds import Gone, Refused, Undelivered, carrying_on
from bot.play.service import Service
from bot.text.catalogues import nearest_locale

TICK_SECONDS = 2
# Of Discord's 50 requests a second, posts take 10 at most and races 10, however many processes share the shards.
MESSAGES_A_TICK = 20
CHORE_SECONDS = 60
GRACE_SECONDS = 3
_MESSAGES_SEARCHED = 100


class Unasked:
    def __init__(self, client: discord.AutoShardedClient, service: Service) -> None:
        self._client = client
        self.rounds = service.rounds(_Courier(client))
        self._stopped = False
        self._steps: set[asyncio.Task[None]] = set()
        self._loops = [
            self._every(TICK_SECONDS, lambda: self.rounds.keep_posts(self._share())),
            self._every(TICK_SECONDS, lambda: self.rounds.keep_races(self._share())),
            self._every(CHORE_SECONDS, self.rounds.tidy_up),
            self._every(CHORE_SECONDS, self.rounds.deal_ahead, at_once=False),  # starting up is busy enough
        ]

    def start(self) -> None:
        for loop in self._loops:
            if not loop.is_running() and not self._stopped:
                loop.start()

    async def stop(self) -> None:
        """Work under way may finish, so that it isn't cut off between the database and Discord."""
        self._stopped = True
        for loop in self._loops:
            loop.cancel()
        if self._steps:
            await asyncio.wait(self._steps, timeout=GRACE_SECONDS)
        for step in self._steps:
            step.cancel()
        if running := {*self._steps, *filter(None, (loop.get_task() for loop in self._loops))}:
            await asyncio.wait(running)

    async def catch_up(self, shard: int) -> None:
        """With servers that removed the bot, or changed their language, while it was away."""

        async def step() -> None:
            for guild in await self.rounds.guilds():
                if (guild >> 22) % (self._client.shard_count or 1) == shard:
                    # One that is down in an outage is still in the cache.
                    found = self._client.get_guild(guild)
                    await (self.note_locale(found) if found else self.rounds.forget(guild))

        await self._take(step)

    async def note_locale(self, guild: discord.Guild) -> None:
        if not guild.unavailable:
            await self.rounds.note_locale(guild.id, nearest_locale(guild.preferred_locale.value))

    def _every(self, seconds: int, step: Callable[[], Awaitable[None]], *, at_once: bool = True) -> tasks.Loop[Any]:
        @tasks.loop(seconds=seconds)
        async def loop() -> None:
            if at_once or loop.current_loop:
                await self._take(step)

        return loop

    async def _take(self, step: Callable[[], Awaitable[None]]) -> None:
        async def carefully() -> None:
            with carrying_on():
                await step()

        if not self._stopped:
            self._steps.add(task := asyncio.create_task(carefully()))
            task.add_done_callback(self._steps.discard)
            await asyncio.shield(task)

    def _share(self) -> int:
        ours, shards = self._client.shard_ids, self._client.shard_count
        return max(1, MESSAGES_A_TICK * len(ours) // shards) if ours and shards else MESSAGES_A_TICK


class _Courier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, channel: int, screen: Screen, nonce: int) -> int:
        with _sorting_errors():
            sending = Draft(screen, ANYONE).for_sending()
            return (await self._client.get_partial_messageable(channel).send(**sending, nonce=nonce)).id

    async def find(self, channel: int, screen: Screen) -> int | None:
        wanted = custom_ids(view_of(screen, ANYONE))
        with _sorting_errors(), suppress(discord.Forbidden):
            async for message in self._client.get_partial_messageable(channel).history(limit=_MESSAGES_SEARCHED):
                if message.author == self._client.user and wanted == custom_ids(discord.ui.View.from_message(message)):
                    return message.id
        return None

    async def edit(self, channel: int, message: int, screen: Screen) -> None:
        with _sorting_errors():
            target = self._client.get_partial_messageable(channel).get_partial_message(message)
            await target.edit(**Draft(screen, ANYONE).for_editing())


@contextmanager
def _sorting_errors() -> Iterator[None]:
    try:
        yield
    except discord.NotFound as error:
        raise Gone(describe(error)) from None
    except DISCORD_ERRORS as error:
        status = error.status if isinstance(error, discord.HTTPException) else 0
        refused = HTTPStatus.BAD_REQUEST <= status < HTTPStatus.TOO_MANY_REQUESTS
        raise (Refused if refused else Undelivered)(describe(error)) from None
