"""Slash commands, presses and autocomplete."""

import asyncio
import logging
from dataclasses import replace
from typing import Any, cast

import discord

from bot.chat.custom_ids import ANYONE, CustomId, Destination, read_custom_id
from bot.chat.delivery import DISCORD_ERRORS, Posted, describe
from bot.chat.dispatcher import Dispatcher
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.messages import Draft, mention
from bot.chat.responder import Responder
from bot.chat.slash import read_use
from bot.chat.tidying import ShownTable, Tidier
from bot.notation.commands import Command
from bot.play.phrases import SHOW_TABLE
from bot.play.replies import Choice, Reply, Request, Tone, refused
from bot.play.service import APOLOGY
from bot.text.messages import msg

log = logging.getLogger(__name__)

SUGGEST_SECONDS = 2.0  # autocomplete can't be deferred
_NOT_YOURS = refused(
    msg("Those controls are another player's, so nothing changed. Would you like a game of your own?"),
    Choice(msg("Deal me a game"), "new", Tone.PRIMARY),
    SHOW_TABLE,
)
_UNKNOWN_CONTROL = refused(msg("I don't know that control. `/table` shows your game."), SHOW_TABLE)


class Interactions:
    def __init__(self, dispatcher: Dispatcher, tidier: Tidier) -> None:
        self._dispatcher, self._tidier = dispatcher, tidier

    async def handle(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.autocomplete:
            await self._suggest(interaction, data)
        elif interaction.type is discord.InteractionType.application_command:
            await self._run(interaction, read_use(data), None)
        elif not (control := read_custom_id(data.get("custom_id", ""))):
            await Responder(interaction, Destination.NEW).respond(Draft(_UNKNOWN_CONTROL, interaction.user.id))
        elif control.owner not in (ANYONE, interaction.user.id):
            await self._show(Responder(interaction, Destination.NEW), Draft(_NOT_YOURS, interaction.user.id))
        else:
            await self._run(interaction, control.command or next(iter(data.get("values", ())), "table"), control)

    async def _run(self, interaction: discord.Interaction, command: str | Command, control: CustomId | None) -> None:
        player = interaction.user.id
        responder = Responder(interaction, control.destination if control else None)
        request = Request(
            player,
            interaction.guild_id,
            name_of=mention,
            upload_limit=interaction.filesize_limit,
            limits=DISCORD_LIMITS,
        )
        request = replace(request, anchor=control.anchor if control else None, before_reply=responder.before_reply)
        try:
            draft = self._dispatcher.turn_away(request) or await self._dispatcher.answer(request, command)
            posted = await self._show(responder, draft)
        except Exception:
            log.exception("Answering player %d failed", player)
            await responder.respond(Draft(refused(APOLOGY), player))
            return
        if posted:
            await self._tidy(interaction, request, control, draft.reply, posted)

    async def _show(self, responder: Responder, draft: Draft) -> Posted | None:
        posted = await responder.respond(draft)
        if posted and draft.reply.controls:
            self._tidier.remember(posted)
        return posted

    async def _tidy(
        self, interaction: discord.Interaction, request: Request, control: CustomId | None, reply: Reply, posted: Posted
    ) -> None:
        if not reply.board or not reply.anchor or not interaction.channel_id:
            return
        pressed = interaction.message
        in_place = pressed is not None and pressed.id == posted.id
        only_a_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
        in_channel = interaction.context.dm_channel or not only_a_guest
        if control and control.destination is Destination.REPLACE and pressed and not in_place:
            channel = interaction.channel_id if in_channel and not pressed.flags.ephemeral else None
            await self._tidier.retire(pressed.id, channel)  # a question or an offer, now answered
        same_game = request.anchor is not None and request.anchor.game == reply.anchor.game
        if in_place and same_game and control and control.destination is Destination.TABLE:
            return
        table = ShownTable(interaction.channel_id, posted.id, reply.anchor.game, posted.ephemeral)
        await self._tidier.table_shown(request, table, in_channel=in_channel, pressed=in_place)

    async def _suggest(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        service = self._dispatcher.service
        typed = next((str(option["value"]) for option in data.get("options", ()) if option.get("focused")), "")
        suggest = service.suggest_moves if data["name"] == "move" else service.suggest_games
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                found = (
                    []
                    if self._dispatcher.admission.overloaded
                    else await suggest(interaction.user.id, typed, DISCORD_LIMITS)
                )
        except TimeoutError:
            found = []
        try:
            await interaction.response.autocomplete([discord.app_commands.Choice(name=n, value=v) for n, v in found])
        except DISCORD_ERRORS as error:
            log.debug("Suggestions came too late: %s", describe(error))
