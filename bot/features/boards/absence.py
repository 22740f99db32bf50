"""Explains to a player why they, or a result of theirs, aren't on a leaderboard."""

from bot.days import day_of, time_and_wait
from bot.play.context import Context
from bot.preferences import Leaderboards
from bot.store.records import Status
from bot.store.secrecy import public_from
from bot.store.servers.boards import WHOLE_MEMBER
from bot.store.servers.periods import ON_DAILIES, Leaderboard
from bot.text.messages import NOTHING, Message, joined, msg


async def about_strikes(context: Context, board: Leaderboard) -> Message:
    """Tells a player who is on the board that a moderator has struck a result of theirs from it."""
    struck = await context.store.strikes.struck_results(board.guild, context.player)
    if any(map(board.takes, struck)):
        return msg("A moderator has struck a result of yours, so this board leaves it out.")
    return NOTHING


async def why_unlisted(context: Context, guild: int, is_over: bool = False) -> Message:
    """Why the player is on none of this server's boards. Empty if nothing keeps them off."""
    if WHOLE_MEMBER in await context.store.strikes.in_server(guild, context.player):
        return msg("A moderator has struck you from this server's boards.")
    if context.preferences.leaderboards == Leaderboards.OFF and not is_over:
        return msg("You have left the leaderboards. `/settings` puts you back.")
    return NOTHING


async def why_absent(context: Context, board: Leaderboard) -> Message:
    store, player, is_over = context.store, context.player, board.closed(context.now)
    if unlisted := await why_unlisted(context, board.guild, is_over):
        return unlisted
    struck = await store.strikes.in_server(board.guild, player)
    begun = [each for each in await store.results.begun(player) if board.takes(each)]
    ended = [each for each in begun if each.ended_at is not None and each.status != Status.STOPPED]
    if any(each.number in struck for each in ended):
        reason = msg("A moderator has struck your result from this server's boards.")
    elif ended and not await store.members.has_played(board.guild, player):
        reason = msg("Your results count in a server once you have made a move in it.")
    elif ended and is_over and not await store.members.has_played(board.guild, player, board.closes):
        reason = msg("This board had closed before you played in this server.")
    elif ended and is_over and not await store.members.was_present(board.guild, player, board.closes):
        reason = msg("You had left the leaderboards or this server when it closed.")
    elif begun:
        reason = msg("A daily scores once you win or resign it, on its own day.")
    elif board.period not in ON_DAILIES:
        reason = msg("It takes a ranked win. Practice and races don't count.")
    elif is_over:
        reason = msg("You finished no daily then.")
    else:
        reason = await _about_today(context, board)
    absent = msg("You have no place on this board.") if is_over else msg("You have no place on this board yet.")
    return joined([absent, reason])


async def _about_today(context: Context, board: Leaderboard) -> Message:
    store, today = context.store, day_of(context.now)
    attempt = await store.games.daily_attempt(context.player, board.variant, today)
    if attempt and not attempt.playing:
        used = msg("You gave up today's deal without a move, so it doesn't score.")
    elif await store.used_today.first_kept(context.player, today, board.variant.id):
        used = msg("You had your ranked attempt at today's deal before you deleted your data.")
    else:
        return msg("It takes a finished daily: `/daily variant:{id}` deals today's.", id=board.variant.id)
    return joined([used, msg("The next deal comes at {time}.", time=time_and_wait(public_from(today)))])
