"""Runs the bot until it is told to stop, and explains Discord's refusals."""

import asyncio

import discord

from bot.chat.client import CanfieldBot
from bot.chat.delivery import DISCORD_ERRORS, describe

_WRONG_TOKEN = (
    "Discord rejected DISCORD_TOKEN. In the developer portal, open your application's Bot page, press Reset Token, "
    "and put the new token in .env."
)
_MISSING_INTENT = (
    "Discord refused the message content intent. Switch it on under Bot > Privileged Gateway Intents in the developer "
    "portal, or set MESSAGE_CONTENT=false."
)
_WRONG_SHARDS = "Discord refused the shard settings. Correct SHARD_COUNT and SHARD_IDS, or leave both unset."
_FIXES_BY_CLOSE_CODE = {4004: _WRONG_TOKEN, 4010: _WRONG_SHARDS, 4011: _WRONG_SHARDS, 4014: _MISSING_INTENT}

# The bot has no use for voice, so discord.py's warnings about its libraries would only mislead.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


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
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise Rejected(_WRONG_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise Rejected(_MISSING_INTENT) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _FIXES_BY_CLOSE_CODE:
            raise Rejected(_FIXES_BY_CLOSE_CODE[closed.code]) from None
        raise Unreachable(f"Discord closed the connection with code {closed.code}.") from None
    except (discord.GatewayNotFound, *DISCORD_ERRORS) as error:
        raise Unreachable(f"Can't reach Discord ({describe(error)}). Check this machine's network.") from None
