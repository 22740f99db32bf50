"""Why someone isn't on a board."""

from bot.play.calendar import day_of, week_of
from bot.play.context import Context
from bot.play.servers.boards import Board
from bot.preferences import Leaderboards
from bot.store.records import Result
from bot.store.servers.boards import WHOLE_MEMBER
from bot.text.messages import Message, joined, msg


async def why_absent(context: Context, board: Board) -> Message:
    store, player = context.store, context.player
    if (await store.players.preferences(player)).leaderboards == Leaderboards.OFF:
        return msg("You have left the leaderboards. `/settings` puts you back.")
    struck = (await store.strikes.against(player)).get(board.guild, set())
    if WHOLE_MEMBER in struck:
        return msg("A moderator has struck you from this server's boards.")
    begun = [each for each in await store.results.begun(player) if _belongs(each, board)]
    ended = [each for each in begun if each.ended_at is not None]
    if any(each.number in struck for each in ended):
        reason = msg("A moderator has struck your result from this server's boards.")
    elif ended and not await store.servers.is_member(board.guild, player):
        reason = msg("Your results count in a server once you have made a move in it.")
    elif any(each.day and day_of(each.ended_at or 0) > each.day for each in ended):
        reason = msg("Your daily ended after its deal became public, so it doesn't count.")
    elif board.period not in ("today", "league"):
        reason = msg("It takes a ranked win. Practice and races don't count.")
    elif begun:
        reason = msg("A daily scores once you win or resign it, on its own day.")
    elif await store.dailies.is_marked(player, board.variant, board.day):
        reason = msg("You had your ranked attempt at today's deal before you deleted your data.")
    else:
        reason = msg("It takes a finished daily: `/daily` deals today's.")
    return joined([msg("You have no place on this board yet."), reason])


def _belongs(result: Result, board: Board) -> bool:
    """Whether it is the kind of game that this board ranks, from its day or week."""
    if result.variant != board.variant.id or not result.ranked:
        return False
    if board.period == "today":
        return result.day == board.day
    in_week = week_of(result.day or day_of(result.ended_at or 0)) == week_of(board.day)
    if board.period == "league":
        return in_week and result.day is not None
    return result.won and (in_week or board.period == "all")
