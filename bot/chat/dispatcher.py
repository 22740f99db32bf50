"""What slash commands, presses and text messages share: admission, the service, the picture and the receipt."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.chat.admission import Admission
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.markup import escape, mention
from bot.chat.messages import Draft, draft_of
from bot.notation.commands import Command
from bot.play.replies import Audience, Reply, Request, refused
from bot.play.service import Service
from bot.preferences import Names
from bot.text.catalogues import nearest_locale
from bot.text.messages import Message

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
            reply = await self.service.run(replace(request, before_reply=before_reply), command)
            draft = await draft_of(adapt(reply), request.player, request.own_name)
            load.close()
            if await send(draft):
                await self.service.answered(request, reply)
        return draft.reply


def _starts_game(command: str | Command) -> bool:
    return bool(_STARTS_GAME.match(str(command)))
