"""Answers one interaction: in time, in the right place, and seen by the right people."""

import asyncio
import logging

import discord

from bot.chat.custom_ids import Destination
from bot.chat.delivery import DISCORD_ERRORS, Code, Posted, deliver, describe
from bot.chat.messages import Draft, must_hide
from bot.play.replies import Audience, Reply
from bot.text.messages import msg, translate

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5  # half of Discord's deadline: the rest is for the network and the upload


class Responder:
    def __init__(self, interaction: discord.Interaction, destination: Destination | None = None) -> None:
        """`destination` is that of the control that was pressed, or None for a slash command."""
        self._interaction, self._destination = interaction, destination
        self._in_dm = interaction.context.dm_channel
        self._audience = Audience.SEALED  # until more is known, defer in the way that shows nobody anything
        self._deferral: asyncio.Task[None] | None = None
        self._deferred = self._deferred_ephemerally = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferring)

    def before_reply(self, audience: Audience, slow: bool) -> None:
        self._audience = audience
        if slow:
            self._start_deferring()

    async def respond(self, draft: Draft) -> Posted | None:
        """None if Discord didn't take it. The move is saved all the same, and the next press shows it."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        try:
            return await deliver(self._edit_or_send if self._goes_in_place(draft.reply) else self._send, draft)
        except DISCORD_ERRORS as error:
            log.warning("A reply to player %d was lost: %s", draft.player, describe(error))
            return None

    def _start_deferring(self) -> None:
        self._deferral = self._deferral or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        ephemeral = must_hide(self._audience, self._in_dm)
        try:
            response = await self._interaction.response.defer(ephemeral=ephemeral)
        except DISCORD_ERRORS as error:
            log.warning("Deferring a reply failed: %s", describe(error))
            self._deferred = isinstance(error, discord.HTTPException) and error.code == Code.ALREADY_ACKNOWLEDGED
            self._deferred_ephemerally = ephemeral
        else:
            self._deferred, self._deferred_ephemerally = True, ephemeral or bool(response and response.is_ephemeral())

    def _is_ephemeral(self, reply: Reply) -> bool:
        refusal = not reply.ok and not reply.board
        return refusal or reply.audience is Audience.QUIET or must_hide(reply.audience, self._in_dm)

    def _goes_in_place(self, reply: Reply) -> bool:
        pressed = self._interaction.message
        if (
            not pressed
            or self._destination is Destination.NEW
            or (self._destination is Destination.TABLE and not reply.board)
        ):
            return False
        if pressed.flags.ephemeral:
            # A private note can't become a table for all to see.
            return self._destination is Destination.TABLE or not reply.board or self._is_ephemeral(reply)
        return not must_hide(reply.audience, self._in_dm) and (reply.ok or reply.board is not None)

    async def _edit_or_send(self, draft: Draft) -> Posted | None:
        interaction, pressed = self._interaction, self._interaction.message
        assert pressed
        try:
            if self._deferred:
                await interaction.edit_original_response(**draft.for_editing())
            else:
                await interaction.response.edit_message(**draft.for_editing())
        except discord.NotFound as error:
            if error.code != Code.MESSAGE_GONE:
                raise
            return await self._send(draft)
        return Posted(pressed.id, pressed.flags.ephemeral, interaction.followup, is_original=True)

    async def _send(self, draft: Draft) -> Posted | None:
        interaction, ephemeral = self._interaction, self._is_ephemeral(draft.reply)
        if not self._deferred:
            sent = await interaction.response.send_message(**draft.for_sending(), ephemeral=ephemeral)
            if not sent.message_id:
                return None
            return Posted(sent.message_id, ephemeral or sent.is_ephemeral(), interaction.followup, is_original=True)
        if self._destination:  # deferring a press fixed nothing about who sees the answer
            return await self._follow_up(draft, ephemeral)
        if self._deferred_ephemerally or not ephemeral:
            try:
                filled = await interaction.edit_original_response(**draft.for_editing())
            except discord.NotFound as error:
                if error.code != Code.MESSAGE_GONE:
                    raise
                return await self._follow_up(draft, ephemeral)
            return Posted(filled.id, self._deferred_ephemerally, interaction.followup, is_original=True)
        # The placeholder is public and the answer is not. Left unfilled, it would take the follow-up's place.
        await interaction.edit_original_response(content=translate(msg("Answered privately."), draft.reply.locale))
        posted = await self._follow_up(draft, ephemeral)
        await interaction.delete_original_response()
        return posted

    async def _follow_up(self, draft: Draft, ephemeral: bool) -> Posted:
        webhook = self._interaction.followup
        sent = await webhook.send(**draft.for_sending(), ephemeral=ephemeral, wait=True)
        return Posted(sent.id, sent.flags.ephemeral, webhook)
