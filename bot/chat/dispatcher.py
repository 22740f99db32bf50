"""The steps that slash commands, presses and text messages share: admit, run, draw, send, and note the delivery."""

import asyncio
import re
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.attachments import USUAL_UPLOAD_LIMIT
from bot.chat.drafts import Draft, draft_of
from bot.chat.places import missing_in
from bot.chat.receipts import key_of, note_delivery
from bot.chat.roster import Roster
from bot.chat.tidying import Tidier
from bot.notation.commands import Command
from bot.play.admission import Admission
from bot.play.features import starts_game
from bot.play.requests import Caller, Place, Request
from bot.play.screens import Audience, Screen
from bot.play.service import Service
from bot.preferences import Names
from bot.store.messages import LiveTable
from bot.text.catalogues import nearest_locale
from bot.text.messages import Message, translate

_MENU_PAGE = re.compile(r"show [0-9]+ ([0-9]{1,3})")


def request_from(user: discord.User | discord.Member, place: Place, locale: str = "") -> Request:
    names = Names(user.global_name or user.name, user.display_name)
    return Request(user.id, place, locale and nearest_locale(locale), names=names)


class Outlet:
    """Where one command's answer goes."""

    most_bytes = USUAL_UPLOAD_LIMIT
    message: int | None = None  # the id of the answer's message, once it has been sent

    def expect(self, audience: Audience) -> None:
        """Who the answer will be for."""

    def wait(self, progress: str) -> None:
        """The command is about to wait for a worker. `progress` can be shown meanwhile."""

    def adapt(self, screen: Screen) -> Screen:
        return screen

    async def send(self, draft: Draft) -> bool:
        """Returns whether the answer arrived."""
        raise NotImplementedError


class Dispatcher:
    def __init__(
        self, client: discord.Client, service: Service, admission: Admission, tidier: Tidier, roster: Roster
    ) -> None:
        self.client, self.service, self.admission, self.tidier = client, service, admission, tidier
        self.roster = roster
        self._typing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def objection(self, request: Request, command: str | Command) -> Message | None:
        return self.admission.objection(request.player, starts_game(command))

    async def answer(self, request: Request, command: str | Command, outlet: Outlet) -> Screen:
        """Run a command, send its answer, and remove the messages that it makes obsolete.

        Returns the screen that was sent.
        """
        with ExitStack() as load, ExitStack() as turn:
            load.enter_context(self.admission.working_for(request.player, starts_game(command)))
            if not request.game_version:
                # A player's typed commands take turns, because each must know whether the answer to the one before
                # arrived.
                typing = self._typing.setdefault(request.player, asyncio.Lock())
                await typing.acquire()
                turn.callback(typing.release)
                request = replace(request, key=key_of(command))
            call = _Call(self, request, outlet, (load, turn))
            screen = await self.service.run(request, command, call)
            draft = await draft_of(self.service, request, outlet.adapt(screen), outlet.most_bytes)
            if page := _MENU_PAGE.fullmatch(str(command)):
                draft = replace(draft, page=int(page[1]))
            load.close()
            arrived = await outlet.send(draft)
            # A button that stands in for a private table is an answer too.
            await note_delivery(self.service.store.messages, request, screen, arrived=arrived)
        await self.tidier.clear_away(draft.screen, call.forgotten, outlet.message)
        return draft.screen


class _Call(Caller):
    def __init__(self, dispatcher: Dispatcher, request: Request, outlet: Outlet, held: Sequence[ExitStack]) -> None:
        self._dispatcher, self._request, self._outlet, self._held = dispatcher, request, outlet, held
        self.forgotten: dict[int, LiveTable] = {}  # the tables of a player who is deleting their data, by channel

    def expect(self, audience: Audience) -> None:
        self._outlet.expect(audience)

    def wait(self, progress: Message) -> None:
        for each in self._held:
            # While a worker is busy with it, the command counts as no load here, and the player can type on.
            each.close()
        locale = self._dispatcher.service.languages.locale(self._request.player, self._request.locale)
        self._outlet.wait(translate(progress, locale))

    def missing_in(self, channel: int, *, for_post: bool = False) -> Sequence[Message] | None:
        place = self._request.place
        # Without the bot, nothing is known of a server's channels.
        return () if place.invite else missing_in(self._dispatcher.client, place.guild or 0, channel, for_post=for_post)

    async def leavers(self, guild: int, among: Collection[int]) -> set[int]:
        return await self._dispatcher.roster.leavers(guild, among)

    async def before_forgetting(self) -> None:
        self.forgotten = await self._dispatcher.service.store.messages.live_tables(self._request.player)
