"""Commands typed as ordinary messages. A reply to one can't be ephemeral, so it never holds anything private."""

import logging
import re
from dataclasses import replace
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.custom_ids import LONGEST_COMMAND
from bot.chat.delivery import DISCORD_ERRORS, deliver, describe
from bot.chat.dispatcher import Dispatcher, request_from
from bot.chat.messages import Draft, must_hide
from bot.chat.tidying import ShownTable, Tidier
from bot.chat.venues import venue_of_message
from bot.notation.overheard import is_answer, is_command
from bot.notation.spelling import tidy
from bot.play.replies import Choice, Reply, Request, Tone
from bot.text.messages import Message, joined, msg, translate

log = logging.getLogger(__name__)

_CONTENT_WITHHELD = msg(
    "That mentioned my role, so Discord hid the rest from me. Pick the @ that has the APP tag, or use slash commands: "
    "`/table` shows your game."
)
_HUSH_SECONDS = 5
_MOST_HUSHED = 10_000


class Texts:
    def __init__(self, client: discord.Client, dispatcher: Dispatcher, tidier: Tidier, *, listens: bool) -> None:
        """`listens` is whether bare commands count, in a channel where the player has a table."""
        self._client, self._dispatcher, self._tidier, self._listens = client, dispatcher, tidier, listens
        self._hushed: TTLCache[int, bool] = TTLCache(_MOST_HUSHED, _HUSH_SECONDS)

    async def handle(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        guild = message.guild.id if message.guild else getattr(message.channel, "guild_id", None)
        command = await self._command_in(message, in_dm=guild is None)
        if command is None:
            return
        request, posted = request_from(message.author, guild, message.channel.id), None
        request = replace(request, venue=venue_of_message(self._client, message))
        if objection := await self._dispatcher.service.objection_to_text(request):
            if not command or command != message.content:  # what was only overheard is left to be talk
                await self._refuse(message, request, objection)
            return
        if (turned_away := self._dispatcher.turn_away(request, command)) or not command:
            await self._refuse(message, request, turned_away.reply.text if turned_away else _CONTENT_WITHHELD)
            return

        async def send(draft: Draft) -> bool:
            nonlocal posted
            posted = await self._post(message, draft)
            return posted is not None

        fit = partial(_fit_to_post, command=command, name=request.own_name, in_dm=guild is None)
        reply = await self._dispatcher.answer(request, command, send, fit)
        await self._tidier.take_down(reply.spare_tables)
        if posted and reply.only_latest:
            await self._tidier.keep_only(request, reply.only_latest, posted.id)
        if posted and reply.race:
            await self._dispatcher.service.race_posted(reply.race, message.channel.id, posted.id)
        if posted and reply.board and reply.anchor:
            table = ShownTable(message.channel.id, posted.id, reply.anchor.game, ephemeral=False)
            await self._tidier.table_shown(request, table, in_channel=True)

    async def _refuse(self, message: discord.Message, request: Request, why: Message) -> None:
        # Answering every message of a flood would be a flood too.
        hushed = request.player in self._hushed
        self._hushed[request.player] = True
        if not hushed:
            locale = await self._dispatcher.service.locale_of(request.player, "")
            await self._post(message, Draft(Reply(why, ok=False, locale=locale), request.player))

    async def _command_in(self, message: discord.Message, in_dm: bool) -> str | None:
        """None if it isn't for the bot, and empty if it is but Discord withheld its text."""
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
        answer, player, service = is_answer(message.content), message.author.id, self._dispatcher.service
        if not answer and not is_command(message.content):
            return None
        return message.content if await service.is_listening(player, message.channel.id, for_answer=answer) else None

    async def _post(self, message: discord.Message, draft: Draft) -> discord.Message | None:
        """The nonce lets Discord drop a second try at what got through."""
        try:
            return await deliver(lambda each: message.channel.send(**each.for_sending(), nonce=message.id), draft)
        except DISCORD_ERRORS as error:
            log.warning("A reply in channel %d was lost: %s", message.channel.id, describe(error))
            if isinstance(error, discord.Forbidden) and not isinstance(message.channel, discord.DMChannel):
                await _explain_by_dm(message, draft.reply.locale)
            return None


async def _explain_by_dm(message: discord.Message, locale: str) -> None:
    text = msg(
        "I read your command in {channel}, but I can't answer there. An admin can give me **View Channel**, "
        "**Send Messages**, **Send Messages in Threads** and **Attach Files**. Slash commands need none of them: "
        "`/table` shows your game.",
        channel=f"<#{message.channel.id}>",
    )
    try:
        await message.author.send(translate(text, locale))
    except DISCORD_ERRORS as error:
        log.warning("Couldn't tell player %d about the missing permission: %s", message.author.id, describe(error))


def _fit_to_post(reply: Reply, command: str, name: str, in_dm: bool) -> Reply:
    """Anything private goes behind a button, and a refusal in a shared channel says whose it is."""
    if must_hide(reply.audience, in_dm):
        reply = _behind_a_button(reply, command)
    elif reply.board or in_dm or (reply.ok and not reply.asks):
        return reply
    return replace(reply, text=joined([name, reply.text], ": "))


def _behind_a_button(reply: Reply, command: str) -> Reply:
    reopen = reply.reopen if 0 < len(reply.reopen) <= LONGEST_COMMAND else "table"
    label = msg("Open my table") if reopen.startswith(("show ", "table")) else msg("Show me")
    doors = [Choice(label, reopen, Tone.PRIMARY, replaces=False)]
    if reply.asks:
        text = msg("That needs a yes or no from you. The question is private.")
    elif reply.ok:
        text = msg("That is for your eyes only.")
    elif reply.board:
        text = msg("That wasn't played in full. Your table is private.")
    else:
        text = msg("That wasn't played. The reason names cards, which are private.")
        if len(line := tidy(command).replace("\n", ",")) <= LONGEST_COMMAND:
            doors.append(Choice(msg("Why not?"), line, replaces=False))  # refused again, but ephemerally
    return Reply(text, controls=[doors], anchor=reply.anchor, locale=reply.locale)
