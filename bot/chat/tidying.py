"""Keeps one live table for each player in a channel. Failing at that never fails a move."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.chat.delivery import DISCORD_ERRORS, Code, Posted, describe
from bot.chat.messages import Draft
from bot.play.replies import Request, SpareTable
from bot.play.service import Service

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14.5 * 60
_LATEST_SECONDS = 3600  # an older message has scrolled away, and is left
_MOST_TOKENS = 10_000


class ShownTable(NamedTuple):
    channel: int
    message: int
    game: int
    ephemeral: bool


class Tidier:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        # Tokens are secrets, so they stay in memory. After a restart only the channel route is left.
        self._handles: TTLCache[int, Posted] = TTLCache(_MOST_TOKENS, TOKEN_SECONDS)
        self._latest: TTLCache[tuple[int, int | None, str], int] = TTLCache(_MOST_TOKENS, _LATEST_SECONDS)

    def remember(self, posted: Posted) -> None:
        self._handles[posted.id] = posted

    async def table_shown(
        self, request: Request, table: ShownTable, *, in_channel: bool, pressed: bool = False
    ) -> None:
        """`in_channel`: the bot is there, not only installed by the player. A table just `pressed` is never removed."""
        channel, message, game, ephemeral = table
        spare = await self._service.table_posted(request, channel, message, game, ephemeral=ephemeral)
        if spare and not (pressed and spare.message == message):
            remnant = Draft(spare.remnant, request.player) if spare.remnant else None
            await self.retire(spare.message, channel if in_channel and not spare.ephemeral else None, remnant)

    async def keep_only(self, request: Request, kind: str, message: int) -> None:
        """Take down the player's last message of this kind in the channel."""
        earlier = self._latest.get(key := (request.player, request.channel, kind))
        self._latest[key] = message
        if earlier and earlier != message:
            await self.retire(earlier, request.channel if request.venue.has_bot else None)

    async def take_down(self, tables: Iterable[SpareTable], keep: int | None = None) -> None:
        for table in tables:
            if table.message != keep:
                await self.retire(table.message, None if table.ephemeral else table.channel)

    async def retire(self, message: int, channel: int | None = None, remnant: Draft | None = None) -> None:
        """Delete a message, or shrink it to `remnant`: by its token if that is alive, else through `channel`."""
        handle = self._handles.pop(message, None)
        try:
            if handle:
                await _retire_by_token(handle, remnant)
                return
        except DISCORD_ERRORS as error:
            log.debug("Couldn't tidy a message away by its token: %s", describe(error))
            if isinstance(error, discord.HTTPException) and error.code == Code.MESSAGE_GONE:
                return
        try:
            if channel:
                partial = self._client.get_partial_messageable(channel).get_partial_message(message)
                await (partial.edit(**remnant.for_editing()) if remnant else partial.delete())
        except DISCORD_ERRORS as error:
            log.debug("Couldn't tidy a message away: %s", describe(error))


async def _retire_by_token(posted: Posted, remnant: Draft | None) -> None:
    via = posted.via
    if isinstance(via, discord.Interaction):
        await (via.edit_original_response(**remnant.for_editing()) if remnant else via.delete_original_response())
    else:
        await (via.edit_message(posted.id, **remnant.for_editing()) if remnant else via.delete_message(posted.id))
