"""Sends and edits the messages of timed jobs, such as the daily post and a race's progress."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import discord

from bot.chat.components import custom_ids, view_of
from bot.chat.custom_ids import ANYONE
from bot.chat.delivery import DISCORD_ERRORS, deliver, describe
from bot.chat.drafts import Draft, with_picture
from bot.play.scheduler import CLAIM_MS, Blind, Gone, Refused, Undelivered
from bot.play.screens import Screen

Errand = Callable[[], Awaitable[None]]

_MESSAGES_SEARCHED = 100
# discord.py waits out any rate limit. But a search and a send must both end before their job falls due again.
_PATIENCE_SECONDS = CLAIM_MS / 1000 / 2 - 2


class DiscordSender:
    def __init__(self, client: discord.Client, begin: Callable[[Errand], object]) -> None:
        self._client, self._begin = client, begin

    async def meanwhile(self, errand: Errand) -> None:
        self._begin(errand)

    async def send(self, channel: int, screen: Screen, nonce: int) -> int:
        async with _sorting_errors():
            sending = Draft(screen, ANYONE).for_sending()
            return (await self._client.get_partial_messageable(channel).send(**sending, nonce=nonce)).id

    async def find(self, channel: int, screen: Screen, since: int) -> int | None:
        wanted, recent = custom_ids(view_of(screen, ANYONE)), []
        async with _sorting_errors():
            with suppress(discord.Forbidden):
                history = self._client.get_partial_messageable(channel).history(limit=_MESSAGES_SEARCHED)
                recent = [message async for message in history]
            # Without Read Message History the list is empty, but the channel still names its latest message.
            if not recent and await self._last_written(channel) >= since:
                raise Blind
        ours = (message for message in recent if message.author == self._client.user)
        return next((each.id for each in ours if custom_ids(discord.ui.View.from_message(each)) == wanted), None)

    async def edit(self, channel: int, message: int, screen: Screen) -> None:
        async with _sorting_errors():
            target = self._client.get_partial_messageable(channel).get_partial_message(message)
            await deliver(lambda each: target.edit(**each.for_editing()), await with_picture(Draft(screen, ANYONE)))

    async def _last_written(self, channel: int) -> float:
        """When the channel's latest message was sent, in milliseconds since 1970."""
        latest = getattr(await self._client.fetch_channel(channel), "last_message_id", None)
        return discord.utils.snowflake_time(latest).timestamp() * 1000 if latest else 0


@asynccontextmanager
async def _sorting_errors() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            yield
    except discord.NotFound as error:
        raise Gone(describe(error)) from None
    except DISCORD_ERRORS as error:  # These include a timeout.
        status = error.status if isinstance(error, discord.HTTPException) else 0
        refused = HTTPStatus.BAD_REQUEST <= status < HTTPStatus.TOO_MANY_REQUESTS
        raise (Refused if refused else Undelivered)(describe(error)) from None
