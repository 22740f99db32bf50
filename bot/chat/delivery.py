"""Getting a message through to Discord, beyond the retries that discord.py makes for 429 and 5xx."""

import logging
from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.chat.messages import Draft
from bot.text.messages import msg

log = logging.getLogger(__name__)

T = TypeVar("T")

CONNECTION_ERRORS = (OSError, aiohttp.ClientError)
DISCORD_ERRORS = (discord.HTTPException, *CONNECTION_ERRORS)


class Code(IntEnum):
    MESSAGE_GONE = 10008
    TOO_LARGE = 40005
    ALREADY_ACKNOWLEDGED = 40060
    BLOCKED_BY_AUTOMOD = 200000


class Posted(NamedTuple):
    """A message that was sent or edited."""

    id: int
    ephemeral: bool
    webhook: discord.Webhook  # can change it for the next 15 minutes
    is_original: bool = False  # the response to that webhook's interaction, rather than a follow-up


async def deliver(send: Callable[[Draft], Awaitable[T]], draft: Draft) -> T:
    """Tries again after a dropped connection, and without a file that Discord turns down."""
    try:
        return await send(draft)
    except CONNECTION_ERRORS as error:
        log.warning("The connection to Discord dropped (%s); trying once more", describe(error))
        return await send(draft)
    except discord.HTTPException as error:
        if not draft.attachment or error.code not in (Code.TOO_LARGE, Code.BLOCKED_BY_AUTOMOD):
            raise
        return await send(draft.without_file(msg("Discord didn't accept the file that goes with this.")))


def describe(error: BaseException) -> str:
    """For logs. A connection error's own text can hold the URL, and so an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
