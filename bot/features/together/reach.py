"""Who can reach a shared table, and when a typed command goes to it rather than to the player's own game."""

from bot.days import DAY_MS
from bot.play.context import Context
from bot.store.records import Game, Status

# A player who has moved at their own table this recently is still playing it, wherever they type.
STILL_PLAYING_MS = 30 * 60_000
# For this long after their own table was cut short, as by a sprint's clock, a player may still be typing at it.
JUST_STOPPED_MS = 60_000


def in_chat(context: Context) -> bool:
    """False on the touch table, which belongs to no channel."""
    return context.place.channel is not None


def idle_at(game: Game) -> int:
    """From then on, anyone may end the table, and it takes typing only from those who have turned to it."""
    return (game.played_at or game.dealt_at) + DAY_MS


async def shared_game(context: Context, number: int | None) -> Game | None:
    """The shared game with this number, if the player may use it from where they are.

    Without a number, it is the shared game that a typed command goes to.
    """
    if number:
        return await _within_reach(context, number)
    state, channel = context.state, context.place.channel
    if channel and not context.in_private:
        running = await context.store.shared_tables.running_in(channel)
        if running and context.now < idle_at(running) and not await _busy_with_own_table(context, channel):
            return running
    return await _within_reach(context, state.focus.game) if state.focus.game and not state.number else None


async def _within_reach(context: Context, number: int) -> Game | None:
    tables = context.store.shared_tables
    if not (table := await tables.load(number)):
        return None
    if in_chat(context):
        allowed = table.played_in == context.place.channel and not context.in_private
    else:
        # The page can't tell who may still play in the channel, so it goes by who did so lately.
        seat = (await tables.participants(number, [context.player])).get(context.player)
        allowed = seat is not None and context.now - seat.seen_at < DAY_MS
    return await tables.game(number) if allowed else None


async def _busy_with_own_table(context: Context, channel: int) -> bool:
    own = context.state.game
    if own and own.status is Status.STOPPED:
        return context.now - (own.ended_at or 0) < JUST_STOPPED_MS
    if not own or not own.playing:
        return False
    if context.now - (own.played_at or own.dealt_at) < STILL_PLAYING_MS:
        return True
    shown_here = await context.store.messages.live_table(context.player, channel)
    return shown_here is not None and shown_here.game == own.number
