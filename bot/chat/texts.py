"""Commands typed as ordinary messages. A reply to one can't be ephemeral, so it never holds anything private."""

import logging
import re
from dataclasses import replace
from functools import partial

import discord

from bot.chat.custom_ids import LONGEST_COMMAND
from bot.chat.delivery import DISCORD_ERRORS, deliver, describe
from bot.chat.dispatcher import Dispatcher
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.messages import Draft, mention, must_hide
from bot.chat.recent import Recent
from bot.chat.tidying import ShownTable, Tidier
from bot.notation.overheard import is_answer, is_command
from bot.notation.spelling import tidy
from bot.play.replies import Choice, Reply, Request, Tone
from bot.text.messages import joined, msg, translate

log = logging.getLogger(__name__)

_NO_FILES = msg("I need the **Attach Files** permission here to show pictures. Slash commands work without it.")
_HUSH_SECONDS = 5
_MOST_HUSHED = 10_000


class Texts:
    def __init__(self, client: discord.Client, dispatcher: Dispatcher, tidier: Tidier, *, listens: bool) -> None:
        """`listens` is whether bare commands count, in a channel where the player has a table."""
        self._client, self._dispatcher, self._tidier, self._listens = client, dispatcher, tidier, listens
        self._hushed: Recent[int, bool] = Recent(_HUSH_SECONDS, _MOST_HUSHED)

    async def handle(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        guild = message.guild.id if message.guild else getattr(message.channel, "guild_id", None)
        command, player = await self._command_in(message, in_dm=guild is None), message.author.id
        if not command:
            return
        request = Request(player, guild, name_of=mention, limits=DISCORD_LIMITS)
        if turned_away := self._dispatcher.turn_away(request):
            # Answering every message of a flood would be a flood too.
            if not self._hushed.pop(player):
                await self._post(message, turned_away)
            self._hushed.put(player, True)
            return
        fit = partial(_fit_to_post, command=command, player=player, in_dm=guild is None)
        draft = await self._dispatcher.answer(request, command, fit)
        posted = await self._post(message, draft)
        if posted and draft.reply.board and draft.reply.anchor:
            table = ShownTable(message.channel.id, posted.id, draft.reply.anchor.game, ephemeral=False)
            await self._tidier.table_shown(request, table, in_channel=True)

    async def _command_in(self, message: discord.Message, in_dm: bool) -> str | None:
        assert self._client.user
        if addressed := re.match(rf"\s*<@!?{self._client.user.id}>[\s,:]*", message.content):
            return message.content[addressed.end() :] or "help"
        if in_dm or not self._listens:
            return message.content if in_dm else None
        answer, player, service = is_answer(message.content), message.author.id, self._dispatcher.service
        if not answer and not is_command(message.content):
            return None
        return message.content if await service.is_listening(player, message.channel.id, for_answer=answer) else None

    async def _post(self, message: discord.Message, draft: Draft) -> discord.Message | None:
        async def send(draft: Draft) -> discord.Message:
            try:
                return await message.channel.send(**draft.for_sending())
            except discord.Forbidden:
                if not draft.attachment:
                    raise
                return await message.channel.send(**draft.without_file(_NO_FILES).for_sending())

        try:
            return await deliver(send, draft)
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


def _fit_to_post(reply: Reply, command: str, player: int, in_dm: bool) -> Reply:
    """Anything private goes behind a button, and a refusal in a shared channel says whose it is."""
    if must_hide(reply.audience, in_dm):
        is_table = reply.anchor is not None
        doors = [
            Choice(msg("Open my table") if is_table else msg("Show me"), reply.reopen, Tone.PRIMARY, replaces=False)
        ]
        if reply.ok:
            text = msg("That is for your eyes only.")
        elif reply.board:
            text = msg("That wasn't played in full. Your table is private.")
        else:
            text = msg("That wasn't played. The reason names cards, which are private.")
            if len(line := tidy(command).replace("\n", ",")) <= LONGEST_COMMAND:
                doors.append(Choice(msg("Why not?"), line, replaces=False))  # refused again, but ephemerally
        return Reply(joined([mention(player), text]), controls=[doors], anchor=reply.anchor, locale=reply.locale)
    if reply.board or in_dm or (reply.ok and not reply.asks):
        return reply
    return replace(reply, text=joined([mention(player), reply.text]))
