"""What slash commands, presses and text messages share: admission, the service, the picture and the receipt."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.chat.admission import Admission
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.markup import escape, mention
from bot.chat.messages import Draft, draft_of
from bot.notation.commands import Command
from bot.play.learn.typed_moves import sent_to
from bot.play.replies import Audience, Reply, Request, refused
from bot.play.service import Service
from bot.preferences import Names
from bot.text.catalogues import nearest_locale
from bot.text.messages import Message

_LESSON_SECONDS, _MOST_LESSONS = 15 * 60, 10_000
_STARTS_GAME = re.compile(r"\W*(new|deal|daily)\b", re.IGNORECASE)


def request_from(
    user: discord.User | discord.Member, guild: int | None, channel: int | None, locale: str = ""
) -> Request:
    return Request(
        user.id,
        guild,
        channel=channel,
        names=Names(user.global_name or user.name, user.display_name),
        name_of=mention,
        escape=escape,
        locale=locale and nearest_locale(locale),
        limits=DISCORD_LIMITS,
        may_lose_answer=True,
        has_rivals=True,
    )


class Dispatcher:
    def __init__(self, service: Service, admission: Admission) -> None:
        self.service, self.admission = service, admission
        self._typing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._lessons: TTLCache[int, Command] = TTLCache(_MOST_LESSONS, _LESSON_SECONDS)  # the step on show

    def turn_away(self, request: Request, command: str | Command) -> Draft | None:
        objection = self.admission.objection(request.player, _starts_game(command))
        return self.refusal(request, objection) if objection else None

    def refusal(self, request: Request, why: Message) -> Draft:
        """Costs no query, since the bot may be overloaded or failing."""
        locale = self.service.languages.locale(request.player, request.locale)
        return Draft(replace(refused(why), locale=locale), request.player)

    async def answer(
        self,
        request: Request,
        command: str | Command,
        send: Callable[[Draft], Awaitable[bool]],
        adapt: Callable[[Reply], Reply] = lambda reply: reply,
    ) -> Reply:
        """Run a command and `send` its answer, which says whether it arrived."""
        with ExitStack() as load, ExitStack() as turn:

            def before_reply(audience: Audience, slow: bool) -> None:
                if slow:  # it waits in another process, and holds nobody up here
                    load.close()
                    turn.close()
                request.before_reply(audience, slow)

            load.enter_context(self.admission.working_for(request.player, _starts_game(command)))
            if not request.anchor:
                # Whether a typed command is a repeat depends on whether the answer to the one before it arrived.
                typing = self._typing.setdefault(request.player, asyncio.Lock())
                await typing.acquire()
                turn.callback(typing.release)
                command = sent_to(self._lessons.get(request.player), command)
            reply = await self.service.run(replace(request, before_reply=before_reply), command)
            draft = await draft_of(adapt(reply), request.player, request.own_name)
            load.close()
            if await send(draft):
                self._note_lesson(request.player, reply)
                await self.service.answered(request, reply)
            else:
                await self.service.lost(reply)
        return draft.reply

    def _note_lesson(self, player: int, reply: Reply) -> None:
        if reply.takes_moves:
            self._lessons[player] = reply.takes_moves
        elif reply.board:
            self._lessons.pop(player, None)


def _starts_game(command: str | Command) -> bool:
    return bool(_STARTS_GAME.match(str(command)))
