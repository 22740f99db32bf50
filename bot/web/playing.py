"""The page's two requests: play a command, and see what has happened elsewhere."""

import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field

from bot.engine.errors import Refusal
from bot.notation.commands import Command
from bot.notation.parser import parse
from bot.play.admission import Admission
from bot.play.features import is_chat_only, starts_game
from bot.play.requests import Caller, Request
from bot.play.screens import GameVersion, Screen
from bot.play.service import Service
from bot.text.messages import Message, msg
from bot.web.guards import TurnedAway, read
from bot.web.text import spans_of
from bot.web.wire import answer_of, control_of, stamp_of

Identify = Callable[[web.Request], Awaitable[Request]]
_Number = Annotated[int, Field(gt=-(2**31), lt=2**31)]

_respond = partial(web.json_response, dumps=partial(json.dumps, separators=(",", ":")))


class _Play(BaseModel, extra="forbid"):
    command: str  # empty to open the table
    version: tuple[_Number, _Number] | None = None


class _Look(BaseModel):
    stamp: str


class Playing:
    def __init__(self, service: Service, admission: Admission, identify: Identify) -> None:
        self._service, self._admission, self._identify = service, admission, identify

    async def play(self, request: web.Request) -> web.Response:
        body, asker = await read(request, _Play), await self._identify(request)
        asker = replace(asker, game_version=body.version and GameVersion(*body.version), on_page=True)
        with self._admitted(asker.player, body.command) as call:
            screen = await (self._run(asker, body.command, call) if body.command else self._open(asker, call))
            answer = await answer_of(screen, self._service.clock())
        if screen.board and screen.game_version and body.version and screen.game_version != asker.game_version:
            self._service.played_on_page(asker, screen.game_version)
        response = _respond(answer)
        if screen.figure:
            response.enable_compression()
        return response

    async def look(self, request: web.Request) -> web.Response:
        body, asker = await read(request, _Look), await self._identify(request)
        with self._admitted(asker.player):
            screen = await self._service.peek(asker)
            news = screen and await self._service.side_panel(asker, screen.game_version and screen.game_version.game)
        race = None
        if screen and news:
            offers = [control_of(each, screen.locale) for each in news.actions]
            race = {"text": spans_of(news.text, screen.locale), "offers": offers}
        return _respond({"changed": bool(screen and stamp_of(screen) != body.stamp), "race": race})

    async def ping(self, _: web.Request) -> web.Response:
        """Lets the page tell a slow answer, such as a review, from a server that has stopped answering."""
        return _respond({})

    async def _open(self, asker: Request, call: Caller) -> Screen:
        """The table that the player last had before them, or else a first one."""
        return await self._service.peek(asker) or await self._service.run(asker, "new", call)

    async def _run(self, asker: Request, text: str, call: Caller) -> Screen:
        try:
            command = parse(text)
        except Refusal as refusal:
            return self._service.refusal(asker, refusal.message)
        if isinstance(command, Command) and is_chat_only(f"{command.verb} {command.options.get('action')}"):
            return self._service.refusal(asker, msg("That is done in chat, not at the touch table."))
        return await self._service.run(asker, command, call)

    @contextmanager
    def _admitted(self, player: int, command: str = "") -> Iterator[Caller]:
        if objection := self._admission.objection(player, starts_game(command)):
            raise TurnedAway(503 if self._admission.closing else 429, objection)
        with ExitStack() as load:
            load.enter_context(self._admission.working_for(player, starts_game(command)))
            yield _Call(load)


class _Call(Caller):
    def __init__(self, load: ExitStack) -> None:
        self._load = load

    def wait(self, progress: Message) -> None:
        self._load.close()  # it waits for a worker, and holds nobody up here
