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
from bot.chat.drafts import Draft, draft_of
from bot.chat.markup import legible
from bot.chat.page_moves import PageMoves
from bot.chat.places import place_of_interaction
from bot.chat.responder import Responder
from bot.chat.slash import read_use
from bot.chat.syncing import ENTRY_POINT
from bot.chat.tidying import ShownTable
from bot.notation.commands import Command
from bot.play.display.autocomplete import LONGEST_SUGGESTION
from bot.play.display.phrases import SHOW_TABLE
from bot.play.requests import Request
from bot.play.screens import Action, Screen, Tone, refused
from bot.play.service import APOLOGY
from bot.text.catalogues import nearest_locale
from bot.text.messages import msg

log = logging.getLogger(__name__)

SUGGEST_SECONDS = 2.0  # autocomplete can't be deferred
_NOT_YOURS = refused(
    msg("Those controls are another player's, so nothing changed. Would you like a game of your own?"),
    Action(msg("Deal me a game"), "new", Tone.PRIMARY),
    SHOW_TABLE,
)
_UNKNOWN_CONTROL = refused(msg("I don't know that control. `/table` shows your game."), SHOW_TABLE)


class Interactions:
    def __init__(self, dispatcher: Dispatcher, page_moves: PageMoves, *, launches: bool) -> None:
        """`launches` is whether the touch table opens as an Activity."""
        self._dispatcher, self._tidier, self._launches = dispatcher, dispatcher.tidier, launches
        self._page_moves = page_moves

    async def handle(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.autocomplete:
            await self._suggest(interaction, data)
        elif interaction.type is discord.InteractionType.application_command:
            await self._run(interaction, "touch" if data.get("type") == ENTRY_POINT else read_use(data), None)
        elif not (control := read_custom_id(data.get("custom_id", ""))):
            await self._refuse(interaction, _UNKNOWN_CONTROL)
        elif control.owner not in (ANYONE, interaction.user.id):
            await self._refuse(interaction, _NOT_YOURS)
        else:
            await self._run(
                interaction, " ".join((control.command, *data.get("values", ()))).strip() or "table", control
            )
        # The tidier keeps the interaction for 15 minutes, and the message is most of its memory.
        interaction.message = None

    async def _refuse(self, interaction: discord.Interaction, refusal: Screen) -> None:
        locale = await self._dispatcher.service.locale_of(interaction.user.id, nearest_locale(interaction.locale.value))
        await Responder(interaction, self._tidier).send(Draft(replace(refusal, locale=locale), interaction.user.id))

    async def _run(self, interaction: discord.Interaction, command: str | Command, control: CustomId | None) -> None:
        pressed, service = control.game_version if control else None, self._dispatcher.service
        version = pressed and self._page_moves.version_for(interaction.user.id, pressed, str(command))
        request = replace(_request_of(interaction), game_version=version)
        if objection := self._dispatcher.objection(request, command):
            refusal = Draft(service.refusal(request, objection), request.player)
            await Responder(interaction, self._tidier, control).send(refusal)
            return
        responder = Responder(interaction, self._tidier, control, self._launches, partial(service.peek, request))
        try:
            screen = await self._dispatcher.answer(request, command, responder)
        except Exception:
            log.exception("Answering player %d failed", request.player)
            await responder.send(Draft(service.refusal(request, APOLOGY), request.player))
            return
        if not (posted := responder.posted):
            return
        if not posted.ephemeral:
            await self._tidier.posted_in_public(request, screen, posted.id)
        if screen.companion and not screen.companion.topic:
            await responder.add_note(await draft_of(service, request, screen.companion, responder.most_bytes))
        await self._tidy(interaction, request, control, screen, posted)

    async def _tidy(
        self,
        interaction: discord.Interaction,
        request: Request,
        control: CustomId | None,
        screen: Screen,
        posted: Posted,
    ) -> None:
        if not screen.board or not screen.game_version or not interaction.channel_id:
            return
        if not screen.board.on_record and not screen.board.shared:
            return
        pressed = interaction.message
        in_place = pressed is not None and pressed.id == posted.id
        in_channel = interaction.context.dm_channel or request.place.has_bot
        if control and control.destination is Destination.REPLACE and pressed and not in_place:
            channel = interaction.channel_id if in_channel and not pressed.flags.ephemeral else None
            # The pressed message was a question or an offer, and it has now been answered.
            await self._tidier.retire(pressed.id, channel)
        if screen.board.shared or (in_place and control and control.destination is Destination.TABLE):
            return
        table = ShownTable(interaction.channel_id, posted.id, screen.game_version.game, posted.ephemeral)
        await self._tidier.table_shown(request, table, in_channel=in_channel, pressed=in_place)

    async def _suggest(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        service = self._dispatcher.service
        typed = next((str(option["value"]) for option in data.get("options", ()) if option.get("focused")), "")
        suggest = service.suggest_moves if data["name"] == "move" else partial(service.suggest_option, data["name"])
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                found = [] if self._dispatcher.admission.overloaded else await suggest(_request_of(interaction), typed)
        except TimeoutError:
            found = []
        try:
            await interaction.response.autocomplete(
                [discord.app_commands.Choice(name=_label(name), value=value) for name, value in found]
            )
        except DISCORD_ERRORS as error:
            log.debug("Suggestions came too late: %s", describe(error))


def _request_of(interaction: discord.Interaction) -> Request:
    named = cast(dict[str, Any], interaction.data).get("resolved", {}).get("users", {})
    request = request_from(interaction.user, place_of_interaction(interaction), interaction.locale.value)
    return replace(request, bots=[int(account) for account, user in named.items() if user.get("bot")])


def _label(suggestion: str) -> str:
    return label if len(label := legible(suggestion)) <= LONGEST_SUGGESTION else suggestion
