"""Saves what the player is now looking at, which is where their typed commands go."""

import logging
from contextlib import suppress

from bot.play.context import Context
from bot.play.labels import labels_after
from bot.play.screens import Screen
from bot.store.errors import Conflict, StoreUnavailable
from bot.text.catalogues import ENGLISH

log = logging.getLogger(__name__)


async def note_screen(context: Context, screen: Screen, *, overtaken: bool) -> None:
    """Writes only what has changed, unless other commands may have `overtaken` this one and changed it meanwhile."""
    seat, request, seats = context.seat, context.request, context.store.seats
    focus, labels = screen.focus or seat.focus, labels_after(seat.labels, screen)
    # Text messages carry no locale, so the last one that came is kept for them.
    new_locale = request.names and request.locale not in ("", seat.preferences.last_locale or ENGLISH)
    try:
        with suppress(Conflict):  # their data has just been deleted
            if overtaken or (focus, labels) != (seat.focus, seat.labels):
                await seats.look_at(context.player, screen.focus, labels, newcomer=not seat.known)
            if new_locale:
                await seats.note_locale(context.player, request.locale, newcomer=not seat.known)
    except StoreUnavailable as error:  # the command itself is done, and must not be reported as failed
        log.warning("Couldn't note what player %d is looking at: %s", context.player, error)
