"""What a server's daily post says about the daily puzzle."""

from datetime import date, timedelta
from functools import partial

from bot.features.boards.leavers import without_leavers
from bot.features.buttons import TODAYS_PUZZLE
from bot.play.context import Context
from bot.play.display.phrases import dotted
from bot.puzzles.explanations import task_of
from bot.puzzles.supply import daily_puzzle
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

_MOST_NAMED = 5


async def puzzle_news(context: Context, guild: int, day: date) -> Message:
    """Today's task and how many have solved it, and then yesterday's solvers by name."""
    board = context.store.puzzle_board
    today = await board.solvers(guild, day)
    solved = msg("Solved today: {solved:,}", solved=len(today)) if today else NOTHING
    load = partial(board.solvers, guild, day - timedelta(days=1))
    yesterday = await without_leavers(context, guild, load, lambda solvers: solvers[:_MOST_NAMED])
    task = dotted(joined(["🧩", TODAYS_PUZZLE.label]), task_of(daily_puzzle(day)))
    return lines(task, solved, await _named(context, yesterday))


async def _named(context: Context, solvers: list[int]) -> Message:
    if not solvers:
        return NOTHING
    known = await context.names(solvers[:_MOST_NAMED])
    names = joined([known[each] for each in solvers[:_MOST_NAMED]], ", ")
    if len(solvers) <= _MOST_NAMED:
        return msg("Yesterday's puzzle was solved by: {names}", names=names)
    return plural(
        "Yesterday's puzzle was solved by {count:,} player, led by: {names}",
        "Yesterday's puzzle was solved by {count:,} players, led by: {names}",
        len(solvers),
        names=names,
    )
