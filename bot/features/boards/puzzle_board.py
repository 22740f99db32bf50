"""A page of a server's puzzle ratings or of its week's sprints, in words."""

from functools import partial

from bot.features.boards.absence import why_unlisted
from bot.features.boards.leavers import without_leavers
from bot.features.boards.pages import PageInWords
from bot.notation.verbs import PERIODS
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted, page_count, page_number
from bot.store.servers.periods import Leaderboard
from bot.store.servers.puzzle_board import FEWEST_RATED, Puzzler
from bot.text.messages import Message, joined, lines, msg, plural

PUZZLE_PERIODS = ("puzzles", "sprint")


async def puzzlers_page(context: Context, board: Leaderboard, number: int, size: int) -> PageInWords:
    """Asking for a page past the end gives the last page."""
    on_page = range((number - 1) * size + 1, number * size + 1)
    load = partial(context.store.puzzle_board.page, board, context.player, on_page)
    rows = await without_leavers(context, board.guild, load, lambda rows: (row.player for row in rows))
    players = rows[0].players if rows else 0
    if number > (pages := page_count(players, size)):
        return await puzzlers_page(context, board, pages, size)
    shown = [row for row in rows if row.line in on_page]
    names = await context.names([row.player for row in shown])
    places = [dotted(joined([f"`{row.place:>2}`", _figures(board, row)]), names[row.player]) for row in shown]
    count = plural("{count:,} player", "{count:,} players", players)
    heading = dotted(bold(PERIODS[board.period]), count, page_number(number, pages))
    text = lines(heading, *places or [msg("Nobody here has a result yet.")])
    return PageInWords(text, await _own_place(context, board, rows), number, pages)


def _figures(board: Leaderboard, row: Puzzler) -> Message:
    if board.period == "sprint":
        return plural("**{count}** solved", "**{count}** solved", round(row.score))
    return dotted(f"**{round(row.score)}**", plural("{count:,} puzzle", "{count:,} puzzles", row.played))


async def _own_place(context: Context, board: Leaderboard, rows: list[Puzzler]) -> Message:
    if own := next((row for row in rows if row.player == context.player), None):
        facts = {"place": own.place, "players": own.players, "outcome": _figures(board, own)}
        return msg("Your place: **{place}** of {players}, {outcome}.", **facts)
    needed = msg(
        "It takes {number} rated puzzles, and a move in this server. `/puzzle` gives one.", number=FEWEST_RATED
    )
    if board.period == "sprint":
        needed = msg("It takes a sprint this week, and a move in this server. `/puzzle kind:sprint` starts one.")
    return await why_unlisted(context, board.guild) or joined([msg("You have no place on this board yet."), needed])
