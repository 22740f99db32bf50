"""Getting a message through to Discord, beyond the retries that discord.py makes for 429 and 5xx."""

import logging
from collections.abc import Awaitable, Callable
from enum import IntEnum
from http import HTTPStatus
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.chat.drafts import Draft
from bot.text.messages import Message, msg

log = logging.getLogger(__name__)

T = TypeVar("T")

CONNECTION_ERRORS = (OSError, aiohttp.ClientError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)


LONGEST_WAIT_SECONDS = 1.0  # If a rate limit on an answer is longer than this, another way of answering is tried.


class Code(IntEnum):
    MESSAGE_GONE = 10008
    DEAD_WEBHOOK = 10015
    EXPIRED_INTERACTION = 10062
    TOO_MANY_EDITS = 30046
    ALREADY_ACKNOWLEDGED = 40060
    DEAD_TOKEN = 50027
    ARCHIVED_THREAD = 50083


# After one of these errors, nothing more can be sent for the interaction.
FINAL = (Code.DEAD_WEBHOOK, Code.EXPIRED_INTERACTION, Code.ALREADY_ACKNOWLEDGED, Code.DEAD_TOKEN)
_NOT_ABOUT_THE_FILE = (*FINAL, Code.MESSAGE_GONE, Code.TOO_MANY_EDITS, Code.ARCHIVED_THREAD)


class Posted(NamedTuple):
    """A message that was sent or edited."""

    id: int
    ephemeral: bool
    via: discord.Interaction | discord.Webhook  # This can edit or delete the message for the next 15 minutes.


async def deliver(send: Callable[[Draft], Awaitable[T]], draft: Draft) -> T:
    """Send a message. If Discord refuses it and it has a file, send it again without the file."""
    try:
        return await _despite_a_drop(send, draft)
    except discord.HTTPException as error:
        if not draft.attachment or error.code in _NOT_ABOUT_THE_FILE or error.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise
        log.warning("Discord refused a message with a file: %s", describe(error))
        return await _despite_a_drop(send, draft.without_file(_why_no_file(error)))


async def _despite_a_drop(send: Callable[[Draft], Awaitable[T]], draft: Draft) -> T:
    try:
        return await send(draft)
    except CONNECTION_ERRORS as error:
        log.warning("The connection to Discord dropped (%s); trying once more", describe(error))
        return await send(draft)


def _why_no_file(error: discord.HTTPException) -> Message:
    match error.code:
        case 50001 | 50013:
            return msg("I need the **Attach Files** permission here to show pictures. Slash commands work without it.")
        case 400001:
            return msg("Discord has limited file uploads in this server, so this comes without its file.")
        case 20009 | 200000:
            return msg("A content filter here blocked the file that goes with this.")
        case 40005:
            return msg("The file that goes with this is too large to upload here.")
    return msg("Discord didn't accept the file that goes with this (error {code}).", code=error.code or error.status)


def impatient_with_rate_limits() -> aiohttp.TraceConfig:
    """discord.py waits out any 429 on an answer, however long. This raises RateLimited for a long one instead."""

    async def check(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        if response.status == HTTPStatus.TOO_MANY_REQUESTS and {"interactions", "webhooks"} & set(request.url.parts):
            seconds = (await response.json()).get("retry_after", 0)
            if seconds > LONGEST_WAIT_SECONDS:
                raise discord.RateLimited(seconds)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace


def describe(error: BaseException) -> str:
    """An error in words for the log. A connection error's own text is left out, because its URL can hold a token."""
    if isinstance(error, aiohttp.ClientResponseError):
        return f"{error.status} {error.message}"
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
