"""Removes old messages, so that each player has one live table in a channel. A failure here never fails a move."""

import logging
from collections.abc import Mapping
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.chat.delivery import DISCORD_ERRORS, Code, Posted, describe
from bot.chat.drafts import Draft
from bot.play.requests import Request
from bot.play.screens import Audience, PostedAt, Screen, Upkeep
from bot.play.service import Service
from bot.store.errors import Conflict, DamagedGame, StoreUnavailable
from bot.store.messages import LiveTable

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
        self._client, self._service, self._messages = client, service, service.store.messages
        # Interaction tokens are secrets, so they aren't saved. After a restart, messages are removed through their
        # channel.
        self._handles: TTLCache[int, Posted] = TTLCache(_MOST_TOKENS, TOKEN_SECONDS)
        self._latest: TTLCache[tuple[int, int | None, str], int] = TTLCache(_MOST_TOKENS, _LATEST_SECONDS)

    def remember(self, posted: Posted) -> None:
        self._handles[posted.id] = posted

    async def table_shown(
        self, request: Request, table: ShownTable, *, in_channel: bool, pressed: bool = False
    ) -> None:
        """Note a player's new table, and remove their previous one in that channel.

        `in_channel` means that the bot itself can reach the channel. A table that was just `pressed` is never removed.
        """
        channel, message, game, ephemeral = table
        try:
            old = await self._messages.swap_live_table(request.player, channel, LiveTable(message, game, ephemeral))
            result = await self._service.last_word(request, old.game) if old and old.game != game else None
        except (StoreUnavailable, Conflict, DamagedGame) as error:
            log.warning("Couldn't keep track of a table's message: %r", error)
            return
        # A finished game's private table is left whole, and its public table shrinks to one line.
        if old and not (pressed and old.message == message) and not (result and old.ephemeral):
            remnant = Draft(result, request.player) if result and result.audience is Audience.PUBLIC else None
            await self.retire(old.message, channel if in_channel and not old.ephemeral else None, remnant)

    async def posted_in_public(self, request: Request, screen: Screen, message: int) -> None:
        """Do what the screen's topic asks for, now that its message is known."""
        topic, channel = screen.topic, request.place.channel if request.place.has_bot else None
        if topic and topic.upkeep is Upkeep.LIVE:
            try:
                if spent := await self._service.live_message_posted(request, topic, PostedAt(message, channel)):
                    await self.retire(*spent)
            except StoreUnavailable as error:
                log.warning("Couldn't note a shared message, so only presses will refresh it: %r", error)
        elif topic and topic.upkeep is Upkeep.LATEST_ONLY:
            earlier = self._latest.get(key := (request.player, request.place.channel, topic.name))
            self._latest[key] = message
            if earlier and earlier != message:
                await self.retire(earlier, channel)

    async def clear_away(self, screen: Screen, forgotten: Mapping[int, LiveTable], answer: int | None) -> None:
        """Remove the message that the screen names, and the tables of a player whose data has just been deleted."""
        for channel, table in forgotten.items():
            if table.message != answer:
                await self.retire(table.message, None if table.ephemeral else channel)
        if screen.removes:
            await self.retire(*screen.removes)

    async def edit(self, message: int, channel: int | None, draft: Draft) -> None:
        handle = self._handles.get(message)
        await self.retire(message, channel, draft)
        if handle:
            self._handles[message] = handle

    async def retire(self, message: int, channel: int | None = None, remnant: Draft | None = None) -> None:
        """Delete a message, or shrink it to `remnant`.

        This uses its interaction's token while that lasts, and then `channel`.
        """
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
