"""Slash commands, presses and autocomplete."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from bot.chat.custom_ids import ANYONE, CustomId, Destination, read_custom_id
from bot.chat.delivery import DISCORD_ERRORS, Posted, describe
from bot.chat.dispatcher import Dispatcher, request_from
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.markup import legible
from bot.chat.messages import Draft
from bot.chat.responder import Responder, only_a_guest
from bot.chat.slash import read_use
from bot.chat.tidying import ShownTable, Tidier
from bot.chat.venues import venue_of_interaction
from bot.notation.commands import Command
from bot.play.phrases import SHOW_TABLE
from bot.play.replies import Choice, Reply, Request, Tone, refused
from bot.play.service import APOLOGY
from bot.text.catalogues import nearest_locale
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
            await self._refuse(interaction, _UNKNOWN_CONTROL)
        elif control.owner not in (ANYONE, interaction.user.id):
            await self._refuse(interaction, _NOT_YOURS)
        else:
            await self._run(
                interaction, " ".join((control.command, *data.get("values", ()))).strip() or "table", control
            )
        interaction.message = None  # the tidier keeps the interaction, and this is most of its weight

    async def _refuse(self, interaction: discord.Interaction, refusal: Reply) -> None:
        locale = await self._dispatcher.service.locale_of(interaction.user.id, nearest_locale(interaction.locale.value))
        await self._show(Responder(interaction), Draft(replace(refusal, locale=locale), interaction.user.id))

    async def _run(self, interaction: discord.Interaction, command: str | Command, control: CustomId | None) -> None:
        responder, posted = Responder(interaction, control), None
        request = replace(
            request_from(interaction.user, interaction.guild_id, interaction.channel_id, interaction.locale.value),
            anchor=control.anchor if control else None,
            before_reply=responder.before_reply,
            show_progress=responder.show_progress,
            upload_limit=interaction.filesize_limit,
            venue=venue_of_interaction(interaction),
        )

        async def send(draft: Draft) -> bool:
            nonlocal posted
            posted = await self._show(responder, draft)
            return responder.arrived

        if turned_away := self._dispatcher.turn_away(request, command):
            await send(turned_away)
            return
        try:
            reply = await self._dispatcher.answer(request, command, send)
        except Exception:
            log.exception("Answering player %d failed", request.player)
            await send(self._dispatcher.refusal(request, APOLOGY))
            return
        await self._tidier.take_down(reply.spare_tables, keep=posted.id if posted else None)
        if posted and reply.race and not posted.ephemeral:
            channel = request.channel if request.venue.has_bot else None
            await self._dispatcher.service.race_posted(reply.race, channel, posted.id)
        if posted and reply.only_latest and not posted.ephemeral:
            await self._tidier.keep_only(request, reply.only_latest, posted.id)
        if posted and reply.aside:
            await responder.add_aside(Draft(reply.aside, request.player))
        if posted:
            await self._tidy(interaction, request, control, reply, posted)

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
        in_channel = interaction.context.dm_channel or not only_a_guest(interaction)
        if control and control.destination is Destination.REPLACE and pressed and not in_place:
            channel = interaction.channel_id if in_channel and not pressed.flags.ephemeral else None
            await self._tidier.retire(pressed.id, channel)  # a question or an offer, now answered
        if in_place and control and control.destination is Destination.TABLE:
            return
        table = ShownTable(interaction.channel_id, posted.id, reply.anchor.game, posted.ephemeral)
        await self._tidier.table_shown(request, table, in_channel=in_channel, pressed=in_place)

    async def _suggest(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        service = self._dispatcher.service
        typed = next((str(option["value"]) for option in data.get("options", ()) if option.get("focused")), "")
        suggest = (
            service.suggest_moves
            if data["name"] == "move"
            else partial(service.suggest_games, locale=interaction.locale.value)
        )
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
            await interaction.response.autocomplete(
                [discord.app_commands.Choice(name=_label(name), value=value) for name, value in found]
            )
        except DISCORD_ERRORS as error:
            log.debug("Suggestions came too late: %s", describe(error))


def _label(suggestion: str) -> str:
    return label if len(label := legible(suggestion)) <= DISCORD_LIMITS.suggestion_length else suggestion
