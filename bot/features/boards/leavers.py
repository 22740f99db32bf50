"""Finds out who has left a server, among the few who are about to be shown."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from bot.days import DAY_MS
from bot.play.context import Context

T = TypeVar("T")

# Where the bot isn't a member, it can't ask Discord who has left. It assumes that after this long without playing.
GONE_AFTER_MS = 60 * DAY_MS
_MOST_CALLS = 3


async def without_leavers(
    context: Context, guild: int, load: Callable[[], Awaitable[T]], players_of: Callable[[T], Iterable[int | None]]
) -> T:
    """Load a board, take off it any players who have left the server, and load it again if there were any."""
    shown, asked = await load(), {None, context.player}
    for _ in range(_MOST_CALLS):
        new = [each for each in players_of(shown) if each and each not in asked]
        if not new or not (leavers := await _leavers(context, guild, new)):
            break
        await context.store.members.note_left(guild, leavers, context.now)
        shown, asked = await load(), asked | set(new)
    return shown


async def _leavers(context: Context, guild: int, among: list[int]) -> set[int]:
    if context.place.has_bot:
        return await context.caller.leavers(guild, among)
    return await context.store.members.unseen_since(guild, among, context.now - GONE_AFTER_MS)
