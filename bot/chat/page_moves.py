"""Keeps a player's table in chat in step with their moves on the page, so that their next press there isn't wasted."""

import asyncio
from dataclasses import replace
from itertools import islice

from cachetools import TTLCache

from bot.attachments import USUAL_UPLOAD_LIMIT
from bot.chat.drafts import draft_of
from bot.chat.tidying import Tidier
from bot.play.requests import Request
from bot.play.scheduler import Job
from bot.play.screens import Audience, GameVersion
from bot.play.service import Service

QUIET_MS = 4000  # without a move on the page, after which the table in chat is redrawn
# These mean the same on any table. A card's button does not: its pile may have another card on top by now.
_FOR_ANY_TABLE = ("draw", "next", "auto", "undo", "coach")


class PageMoves(Job):
    def __init__(self, service: Service, tidier: Tidier) -> None:
        self._service, self._tidier = service, tidier
        self._latest: TTLCache[tuple[int, int], GameVersion] = TTLCache(10_000, ttl=24 * 3600)
        self._stale: dict[tuple[int, int], tuple[Request, int]] = {}  # with when each was last moved, the oldest first

    def note(self, request: Request, version: GameVersion) -> None:
        self._latest[key := (request.player, version.game)] = version
        self._stale.pop(key, None)
        self._stale[key] = replace(request, game_version=version, on_page=False), self._service.clock()

    def version_for(self, player: int, pressed: GameVersion, command: str) -> GameVersion:
        """A press under a table that wasn't redrawn acts on the table that the player last saw on the page.

        If the game has moved on from there too, as on a double press, the usual check of versions refuses it.
        """
        latest = self._latest.get((player, pressed.game), pressed)
        return max(latest, pressed) if command in _FOR_ANY_TABLE else pressed

    async def run(self, most: int) -> None:
        """Redraws the tables whose players have paused."""
        since = self._service.clock() - QUIET_MS
        quiet = [key for key, (_, moved_at) in islice(self._stale.items(), most) if moved_at <= since]
        await asyncio.gather(*(self._redraw(self._stale.pop(key)[0], game=key[1]) for key in quiet))

    async def _redraw(self, request: Request, game: int) -> None:
        tables = await self._service.store.messages.live_tables(request.player)
        shown = {channel: table for channel, table in tables.items() if table.game == game}
        if not shown or not (screen := await self._service.peek(request)):
            return
        draft = await draft_of(self._service, request, screen, USUAL_UPLOAD_LIMIT)
        for channel, table in shown.items():
            if table.ephemeral or screen.audience is Audience.PUBLIC:
                await self._tidier.edit(table.message, None if table.ephemeral else channel, draft)
