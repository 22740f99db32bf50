"""Asks Discord whether people are still in a server. Asking about one person at a time needs no privileged intent."""

import asyncio
import logging
from collections.abc import Callable, Collection

import discord
from cachetools import TTLCache

from bot.chat.delivery import DISCORD_ERRORS, describe
from bot.play.requests import Caller

log = logging.getLogger(__name__)

KNOWN_SECONDS = 600
PATIENCE_SECONDS = 1  # an answer that comes later is kept for the next board
_MOST_KNOWN = 100_000
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


class Roster(Caller):
    """Asks about at most `most()` people in any `seconds`. Anyone without an answer is assumed to be still there."""

    def __init__(self, client: discord.Client, most: Callable[[], int], seconds: float) -> None:
        self._client, self._most = client, most
        self._answers: TTLCache[tuple[int, int], asyncio.Task[bool]] = TTLCache(_MOST_KNOWN, KNOWN_SECONDS)
        self._lately: TTLCache[asyncio.Task[bool], None] = TTLCache(_MOST_KNOWN, seconds)

    async def leavers(self, guild: int, among: Collection[int]) -> set[int]:
        server = self._client.get_guild(guild)
        for player in among:
            if server and (guild, player) not in self._answers and len(self._lately) < self._most():
                self._answers[guild, player] = question = asyncio.create_task(_has_left(server, player))
                self._lately[question] = None
        asked = {player: answer for player in among if (answer := self._answers.get((guild, player)))}
        if asked:
            await asyncio.wait(asked.values(), timeout=PATIENCE_SECONDS)
        gone = {player for player, answer in asked.items() if answer.done() and answer.result()}
        for player in gone:
            self._answers.pop((guild, player), None)  # They may come back, so this answer isn't kept.
        return gone


async def _has_left(server: discord.Guild, player: int) -> bool:
    try:
        await server.fetch_member(player)
    except DISCORD_ERRORS as error:
        if isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            return True
        log.info("Couldn't ask about a member of server %d: %s", server.id, describe(error))
    return False
