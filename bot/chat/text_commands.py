"""Commands typed as ordinary messages. A reply to one can't be ephemeral, so it never holds anything private."""

import logging
import re
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.chat.delivery import DISCORD_ERRORS, deliver, describe
from bot.chat.dispatcher import Dispatcher, Outlet, request_from
from bot.chat.drafts import Draft, must_hide
from bot.chat.markup import words
from bot.chat.places import place_of_message
from bot.chat.tidying import ShownTable
from bot.notation.detection import is_answer, is_command, is_move
from bot.notation.spelling import tidy
from bot.play.requests import Request
from bot.play.screens import LONGEST_COMMAND, Action, Screen, Tone
from bot.store.errors import StoreUnavailable
from bot.text.messages import Message, joined, msg, verbatim
from bot.text.placeholders import Channel

log = logging.getLogger(__name__)

_CONTENT_WITHHELD = msg(
    "That mentioned my role, so Discord hid the rest from me. Pick the @ that has the APP tag, or use slash commands: "
    "`/table` shows your game."
)
_HUSH_SECONDS = 5
_MOST_HUSHED = 10_000


class TextCommands:
    def __init__(self, dispatcher: Dispatcher, *, listens: bool) -> None:
        """With `listens`, a command needs no mention of the bot in a channel where the player has a table."""
        self._client, self._dispatcher, self._listens = dispatcher.client, dispatcher, listens
        self._hushed: TTLCache[int, bool] = TTLCache(_MOST_HUSHED, _HUSH_SECONDS)

    async def handle(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        place, tidier = place_of_message(message), self._dispatcher.tidier
        command = await self._command_in(message, in_dm=place.guild is None)
        if command is None:
            return
        request = replace(request_from(message.author, place), bots=[each.id for each in message.mentions if each.bot])
        if objection := await self._dispatcher.service.objection_to_public(request):
            if not command or command != message.content:
                # A message that didn't mention the bot gets no refusal, because it may have been ordinary talk.
                await self._refuse(message, request, objection)
            return
        if (objection := self._dispatcher.objection(request, command)) or not command:
            await self._refuse(message, request, objection or _CONTENT_WITHHELD)
            return
        outlet = _Answer(message, request, command)
        screen = await self._dispatcher.answer(request, command, outlet)
        if outlet.message:
            await tidier.posted_in_public(request, screen, outlet.message)
        if outlet.message and screen.board and screen.board.on_record and screen.game_version:
            table = ShownTable(message.channel.id, outlet.message, screen.game_version.game, ephemeral=False)
            await tidier.table_shown(request, table, in_channel=True)

    async def _refuse(self, message: discord.Message, request: Request, why: Message) -> None:
        # Answering every message of a flood would be a flood too.
        hushed = request.player in self._hushed
        self._hushed[request.player] = True
        if not hushed:
            locale = await self._dispatcher.service.locale_of(request.player, "")
            await _Answer(message, request, "").send(Draft(Screen(why, ok=False, locale=locale), request.player))

    async def _command_in(self, message: discord.Message, in_dm: bool) -> str | None:
        """The command in a message. None if the message isn't for the bot, and empty if Discord withheld its text."""
        assert self._client.user
        # An invite makes a role with the bot's name, and people pick that by mistake.
        role = message.guild.self_role if message.guild else None
        if not message.content:
            return "" if role and role in message.role_mentions else None
        names = f"!?{self._client.user.id}" + (f"|&{role.id}" if role else "")
        if addressed := re.match(rf"\s*<@(?:{names})>[\s,:]*", message.content):
            return message.content[addressed.end() :] or "help"
        signed = re.fullmatch(rf"(.*)<@(?:{names})>\s*", message.content, re.DOTALL)
        if signed and is_command(signed[1]):
            return signed[1]
        if in_dm or not self._listens:
            return message.content if in_dm else None
        answer = is_answer(message.content)
        if not answer and not is_command(message.content):
            return None
        return message.content if await self._is_listening(message, for_answer=answer) else None

    async def _is_listening(self, message: discord.Message, *, for_answer: bool) -> bool:
        """Whether a bare command, or a bare "yes", is meant for the bot."""
        service, player = self._dispatcher.service, message.author.id
        request = Request(player, place_of_message(message))
        try:
            has_table = await service.store.messages.live_table(player, message.channel.id)
            if not has_table and not await service.types_at_shared_table(request, is_move=is_move(message.content)):
                return False
            return not for_answer or await service.awaits_answer(request)
        except StoreUnavailable as error:
            log.error("The database is unavailable: %s", error)
            return False


class _Answer(Outlet):
    def __init__(self, to: discord.Message, request: Request, command: str) -> None:
        self._to, self._request, self._command = to, request, command

    def adapt(self, screen: Screen) -> Screen:
        """Anything private goes behind a button, and a refusal in a shared channel says whose it is."""
        in_dm = self._request.place.guild is None
        if must_hide(screen.audience, in_dm):
            screen = _behind_a_button(screen, self._command)
        elif screen.board or in_dm or (screen.ok and not screen.asks):
            return screen
        return replace(screen, text=joined([self._request.own_name, screen.text], ": "))

    async def send(self, draft: Draft) -> bool:
        """If a first try got through after all, the nonce lets Discord drop the second."""
        to = self._to
        try:
            self.message = (await deliver(lambda each: to.channel.send(**each.for_sending(), nonce=to.id), draft)).id
        except DISCORD_ERRORS as error:
            log.warning("A reply in channel %d was lost: %s", to.channel.id, describe(error))
            if isinstance(error, discord.Forbidden) and not isinstance(to.channel, discord.DMChannel):
                await _explain_by_dm(to, draft.screen.locale)
        return self.message is not None


async def _explain_by_dm(message: discord.Message, locale: str) -> None:
    text = msg(
        "I read your command in {channel}, but I can't answer there. An admin can give me **View Channel**, "
        "**Send Messages**, **Send Messages in Threads** and **Attach Files**. Slash commands need none of them: "
        "`/table` shows your game.",
        channel=verbatim(Channel(message.channel.id)),
    )
    try:
        await message.author.send(words(text, locale))
    except DISCORD_ERRORS as error:
        log.warning("Couldn't tell player %d about the missing permission: %s", message.author.id, describe(error))


def _behind_a_button(screen: Screen, command: str) -> Screen:
    reopen = screen.reopen if 0 < len(screen.reopen) <= LONGEST_COMMAND else "table"
    label = msg("Open my table") if reopen.startswith(("show ", "table")) else msg("Show me")
    buttons = [Action(label, reopen, Tone.PRIMARY, replaces=False)]
    if screen.asks:
        text = msg("That needs a yes or no from you. The question is private.")
    elif screen.ok:
        text = msg("That is for your eyes only.")
    elif screen.board:
        text = msg("That wasn't played in full. Your table is private.")
    else:
        text = msg("That wasn't played. The reason names cards, which are private.")
        if len(line := tidy(command).replace("\n", ",")) <= LONGEST_COMMAND:
            # The button sends the same command, which is refused again, but this time privately.
            buttons.append(Action(msg("Why not?"), line, replaces=False))
    return Screen(text, actions=buttons, game_version=screen.game_version, locale=screen.locale)
