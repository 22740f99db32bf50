"""Runs the bot until it is told to stop, and explains Discord's refusals."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat.client import CanfieldBot
from bot.chat.delivery import DISCORD_ERRORS, describe

log = logging.getLogger(__name__)

_WRONG_TOKEN = (
    "Discord rejected DISCORD_TOKEN. In the developer portal, open your application's Bot page, press Reset Token, "
    "and put the new token in .env."
)
INTENT_REVIEW = "Once the bot's servers have 10,000 users in all, Discord must approve it, and again every year."
MISSING_INTENT = (
    "Discord refused the message content intent. Switch it on under Bot > Privileged Gateway Intents in the developer "
    f"portal, or set MESSAGE_CONTENT=false. {INTENT_REVIEW}"
)
_WRONG_SHARDS = "Discord refused the shard settings. Correct SHARD_COUNT and SHARD_IDS, or leave both unset."
_FIXES_BY_CLOSE_CODE = {4004: _WRONG_TOKEN, 4010: _WRONG_SHARDS, 4011: _WRONG_SHARDS, 4014: MISSING_INTENT}
_NO_ROOTS = (
    "On macOS, run Install Certificates.command in Python's folder under Applications. On Linux, install "
    "ca-certificates. Behind a proxy that signs for other sites, set SSL_CERT_FILE to its certificate."
)
_OUT_OF_DATE = (9, 10)  # OpenSSL's codes for "not yet valid" and "expired"
_SPARE_LOGINS = 10
_SERVERS_A_SHARD = 1000  # about what Discord recommends

# The bot has no use for voice, so discord.py's warnings about its libraries would only mislead.
logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))


class Rejected(Exception):
    """Discord won't accept these settings, however often it is asked. The message names the fix."""


class Unreachable(Exception):
    """Discord can't be reached just now."""


async def run_until(bot: CanfieldBot, token: str, stop: asyncio.Event) -> None:
    async with bot:
        running, stopping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            await bot.drain()
            if running.done():
                running.result()
        finally:
            running.cancel()
            stopping.cancel()
            await asyncio.wait((running, stopping))


async def _connect(bot: CanfieldBot, token: str) -> None:
    with explaining_refusals():
        await bot.login(token)
        assert bot.application
        shards = bot.shard_count or 1 + bot.application.approximate_guild_count // _SERVERS_A_SHARD
        limit = await bot.fetch_session_start_limits()
        if pause := login_pause(limit, shards):
            log.warning("Restarts have left %d of today's logins, so waiting %.0f s", limit.remaining, pause)
            await asyncio.sleep(pause)
        await bot.connect()


def login_pause(limit: discord.SessionStartLimits, shards: int) -> float:
    """Seconds to wait before connecting.

    Discord resets a token that uses up its day's logins. So once half are gone, the rest are spread over the day.
    """
    if limit.remaining > max(limit.total / 2, shards + _SPARE_LOGINS):
        return 0
    starts_left = (limit.remaining - _SPARE_LOGINS) // shards
    return float(limit.reset_after / 1000 / max(1, starts_left))


@contextmanager
def explaining_refusals() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Rejected(_WRONG_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise Rejected(MISSING_INTENT) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _FIXES_BY_CLOSE_CODE:
            raise Rejected(_FIXES_BY_CLOSE_CODE[closed.code]) from None
        raise Unreachable(f"Discord closed the connection with code {closed.code}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = error.certificate_error
        problem = f"Python can't verify Discord's certificate ({getattr(cause, 'verify_message', cause)})."
        if getattr(cause, "verify_code", None) in _OUT_OF_DATE:
            # The clock may be wrong just after a boot, so this is worth trying again.
            raise Unreachable(f"{problem} Check this machine's clock.") from None
        raise Rejected(f"{problem} {_NO_ROOTS}") from None
    except (discord.GatewayNotFound, *DISCORD_ERRORS) as error:
        raise Unreachable(f"Can't reach Discord ({describe(error)}). Check this machine's network.") from None
