"""Answers one interaction: in time, in the right place, and seen by the right people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from enum import Enum, auto
from functools import partial
from typing import Any

import discord

from bot.chat.components import with_menus_reset
from bot.chat.custom_ids import ANYONE, CustomId, Destination
from bot.chat.delivery import DISCORD_ERRORS, FINAL, Code, Posted, deliver, describe
from bot.chat.dispatcher import Outlet
from bot.chat.drafts import Draft, must_hide, with_picture
from bot.chat.limits import CONTENT_LIMIT
from bot.chat.places import only_a_guest
from bot.chat.tidying import Tidier
from bot.play.screens import Audience, Screen, Topic, Upkeep
from bot.text.messages import msg, translate

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5  # This is half of Discord's deadline. The rest is for the network and the upload.
WORKING = "⏳"
# A shared table that was edited this recently is being played, so a late press is no sign that an edit was lost.
_BUSY_TABLE = timedelta(seconds=3)


class _Original(Enum):
    """Which message the interaction's first response was for. Later edits go to that message."""

    NOT_SENT = auto()
    PRESSED_MESSAGE = auto()
    PUBLIC_PLACEHOLDER = auto()
    PRIVATE_PLACEHOLDER = auto()


class Responder(Outlet):
    def __init__(
        self,
        interaction: discord.Interaction,
        tidier: Tidier,
        control: CustomId | None = None,
        launches: bool = False,
        table_now: Callable[[], Awaitable[Screen | None]] | None = None,
    ) -> None:
        """`control` is the one that was pressed, or None for a slash command. `table_now` shows its table afresh."""
        self._table_now = table_now
        self.posted: Posted | None = None
        self._launches = launches
        self.most_bytes, self._tidier = interaction.filesize_limit, tidier
        self._arrived = False  # whether the player has the answer
        self._interaction, self._control, self._pressed = interaction, control, interaction.message
        self._in_dm = interaction.context.dm_channel
        # Until the audience is known, any deferral is ephemeral, which shows nobody anything.
        self._audience = Audience.SEALED
        self._original = _Original.NOT_SENT
        # If the answer goes elsewhere, the pressed message still needs its menu reset, or its progress note removed.
        self._pressed_is_stale = "values" in (interaction.data or ())
        self._meanwhile: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._queue, self._defer)

    def expect(self, audience: Audience) -> None:
        if self._original is _Original.NOT_SENT:
            self._audience = audience

    def wait(self, progress: str) -> None:
        self._queue(partial(self._note_progress, f"{WORKING} {progress}"))
        self._queue(self._defer)  # This does nothing if the progress note has already acknowledged the press.

    async def send(self, draft: Draft) -> bool:
        self.posted = await self._respond(draft)
        if self.posted:
            self.message = self.posted.id
            if draft.screen.actions:
                self._tidier.remember(self.posted)
        return self._arrived

    async def _respond(self, draft: Draft) -> Posted | None:
        """Returns the answer's message, or None if it isn't known, as when Discord refused it.

        The move is saved either way.
        """
        self._timer.cancel()
        if self._meanwhile:
            await self._meanwhile
        if self._launches and draft.screen.topic == Topic(Upkeep.LAUNCH) and await self._launch():
            return None
        try:
            if self._on_shared_message and (refreshed := draft.screen.companion):
                await self._replace_pressed(Draft(refreshed, draft.player))
                self._pressed_is_stale = False
            posted = await self._replace_pressed(draft) if self._goes_in_place(draft.screen) else None
            if not posted:
                await self._catch_up_shared_table()
                await self._restore_pressed()
                posted = await deliver(self._send, draft)
        except DISCORD_ERRORS as error:
            # "Already acknowledged" means that an earlier try of this answer arrived before its connection dropped.
            self._arrived = isinstance(error, discord.HTTPException) and error.code == Code.ALREADY_ACKNOWLEDGED
            log.warning("A reply to player %d failed: %s", draft.player, describe(error))
            return None
        self._arrived = True
        return posted

    async def _launch(self) -> bool:
        """Open the Activity, which only a first response can do.

        Discord refuses an unverified app in larger servers.
        """
        if self._original is _Original.NOT_SENT:
            try:
                await self._interaction.response.launch_activity()
                self._arrived = True
            except DISCORD_ERRORS as error:
                log.info("The Activity didn't open, so the answer is a link: %s", describe(error))
        return self._arrived

    async def add_note(self, draft: Draft) -> None:
        try:
            await self._follow_up(draft, ephemeral=True)
        except DISCORD_ERRORS as error:
            log.info("A note to player %d was lost: %s", draft.player, describe(error))

    @property
    def _on_shared_message(self) -> bool:
        """Whether the press was on a live message, such as a race's, which every press refreshes."""
        control = self._control
        return control is not None and (control.owner, control.destination) == (ANYONE, Destination.TABLE)

    def _queue(self, step: Callable[[], Awaitable[None]]) -> None:
        async def after(earlier: asyncio.Task[None] | None) -> None:
            if earlier:
                await earlier
            try:
                await step()
            except DISCORD_ERRORS as error:
                log.warning("Telling a player to wait failed: %s", describe(error))

        if not self._timer.cancelled():
            self._meanwhile = asyncio.create_task(after(self._meanwhile))

    @property
    def _may_touch_pressed(self) -> bool:
        return self._control is not None and (
            self._control.destination is not Destination.NEW or self._pressed_is_stale
        )

    async def _defer(self) -> None:
        if self._original is not _Original.NOT_SENT:
            return
        ephemeral = must_hide(self._audience, self._in_dm)
        placeholder = _Original.PRIVATE_PLACEHOLDER if ephemeral else _Original.PUBLIC_PLACEHOLDER
        original = _Original.PRESSED_MESSAGE if self._may_touch_pressed else placeholder
        try:
            response = await self._interaction.response.defer(ephemeral=ephemeral, thinking=original is placeholder)
        except discord.HTTPException as error:
            if error.code != Code.ALREADY_ACKNOWLEDGED:
                raise
            response = None
        forced_private = original is placeholder and response and response.is_ephemeral()
        self._original = _Original.PRIVATE_PLACEHOLDER if forced_private else original

    async def _note_progress(self, note: str) -> None:
        """Show that work is going on.

        A deferred press shows nothing by itself, so the note is added to the pressed message.
        """
        if self._pressed and self._may_touch_pressed:
            self._pressed_is_stale = True
            await self._edit_pressed(content=f"{self._pressed.content[: CONTENT_LIMIT - len(note) - 1]}\n{note}")
        elif self._original is not _Original.NOT_SENT:
            await self._interaction.edit_original_response(content=note)

    def _is_ephemeral(self, screen: Screen) -> bool:
        refusal = not screen.ok and not screen.board
        return refusal or screen.audience is Audience.QUIET or must_hide(screen.audience, self._in_dm)

    def _goes_in_place(self, screen: Screen) -> bool:
        pressed, control = self._pressed, self._control
        if not pressed or not control or control.destination is Destination.NEW:
            return False
        if self._on_shared_message:
            topic = screen.topic
            return bool(topic and topic.upkeep is Upkeep.LIVE and not topic.anew and not screen.companion)
        if screen.topic and screen.topic.upkeep is Upkeep.LIVE and not screen.board:
            return False  # A race or a challenge is for the channel, so it can't take the place of a player's note.
        if control.destination is Destination.TABLE and not _shows_same_game(screen, control):
            return False  # Another game or a note must not overwrite this table, which may show a result.
        if pressed.flags.ephemeral:
            # A private message can't become a table for all to see.
            return not screen.board or self._is_ephemeral(screen) or not self._may_post_in_public()
        return not must_hide(screen.audience, self._in_dm) and (screen.ok or screen.board is not None)

    def _may_post_in_public(self) -> bool:
        """False where only the player has installed the app, and the server makes all of its replies ephemeral."""
        interaction = self._interaction
        return not interaction.guild_id or not only_a_guest(interaction) or interaction.permissions.use_external_apps

    async def _replace_pressed(self, draft: Draft) -> Posted | None:
        """Put the answer in place of the pressed message. None if that message can't be edited."""
        assert self._pressed
        try:
            await deliver(lambda each: self._edit_pressed(**each.for_editing()), draft)
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.HTTPException) and error.code in FINAL:
                raise
            log.info("Couldn't edit a message, so the answer is posted anew: %s", describe(error))
            self._pressed_is_stale = False
            return None
        return Posted(self._pressed.id, self._pressed.flags.ephemeral, self._interaction)

    async def _catch_up_shared_table(self) -> None:
        """The answer to a press on a shared table goes elsewhere. If that table has fallen behind, show it as it is."""
        pressed, shown = self._pressed, self._control and self._control.game_version
        if not pressed or not shown or not self._on_shared_message or not self._table_now:
            return
        busy = self._interaction.created_at - (pressed.edited_at or pressed.created_at) < _BUSY_TABLE
        table = await self._table_now() if self._pressed_is_stale or not busy else None
        if table and table.game_version != shown:
            await self._replace_pressed(await with_picture(Draft(table, ANYONE)))
            self._pressed_is_stale = False

    async def _restore_pressed(self) -> None:
        if self._pressed and self._pressed_is_stale:
            try:
                await self._edit_pressed(content=self._pressed.content, view=with_menus_reset(self._pressed))
            except DISCORD_ERRORS as error:
                log.info("Couldn't reset a menu: %s", describe(error))

    async def _edit_pressed(self, **changes: Any) -> None:
        if self._original is _Original.NOT_SENT:
            await self._interaction.response.edit_message(**changes)
            self._original = _Original.PRESSED_MESSAGE
        else:
            await self._interaction.edit_original_response(**changes)

    async def _send(self, draft: Draft) -> Posted | None:
        interaction, ephemeral = self._interaction, self._is_ephemeral(draft.screen)
        if self._original is _Original.NOT_SENT:
            sent = await interaction.response.send_message(**draft.for_sending(), ephemeral=ephemeral)
            if not sent.message_id:
                return None
            return Posted(sent.message_id, ephemeral or sent.is_ephemeral(), interaction)
        if self._original is _Original.PRESSED_MESSAGE:
            return await self._follow_up(draft, ephemeral)
        private = self._original is _Original.PRIVATE_PLACEHOLDER
        if (private or not ephemeral) and not draft.screen.pings:
            try:
                filled = await interaction.edit_original_response(**draft.for_editing())
            except (discord.NotFound, discord.RateLimited) as error:
                if isinstance(error, discord.NotFound) and error.code != Code.MESSAGE_GONE:
                    raise
                return await self._follow_up(draft, ephemeral)
            return Posted(filled.id, private, interaction)
        # The placeholder is public but the answer is private, or the answer must ping, which an edit never does.
        # Unless the placeholder is filled first, the answer would go in it.
        filler = translate(msg("Answered privately."), draft.screen.locale) if ephemeral else WORKING
        await interaction.edit_original_response(content=filler)
        posted = await self._follow_up(draft, ephemeral)
        await interaction.delete_original_response()
        return posted

    async def _follow_up(self, draft: Draft, ephemeral: bool) -> Posted:
        webhook = self._interaction.followup
        sent = await webhook.send(**draft.for_sending(), ephemeral=ephemeral, wait=True)
        return Posted(sent.id, sent.flags.ephemeral, webhook)


def _shows_same_game(screen: Screen, control: CustomId) -> bool:
    return screen.board is not None and (screen.game_version and screen.game_version.game) == (
        control.game_version and control.game_version.game
    )
