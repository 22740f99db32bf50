"""A page of a server's puzzle ratings, in words."""

from functools import partial

from bot.features.boards.absence import why_unlisted
from bot.features.boards.leavers import without_leavers
from bot.features.boards.pages import PageInWords
from bot.notation.verbs import PERIODS
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted, page_count, page_number
from bot.store.servers.puzzle_board import FEWEST_RATED, Puzzler
from bot.text.messages import Message, joined, lines, msg, plural


async def ratings_page(context: Context, guild: int, number: int, size: int) -> PageInWords:
    """Asking for a page past the end gives the last page."""
    on_page = range((number - 1) * size + 1, number * size + 1)
    load = partial(context.store.puzzle_board.page, guild, context.player, on_page)
    rows = await without_leavers(context, guild, load, lambda rows: (row.player for row in rows))
    players = rows[0].players if rows else 0
    if number > (pages := page_count(players, size)):
        return await ratings_page(context, guild, pages, size)
    shown = [row for row in rows if row.line in on_page]
    names = await context.names([row.player for row in shown])
    places = [dotted(joined([f"`{row.place:>2}`", _figures(row)]), names[row.player]) for row in shown]
    count = plural("{count:,} player", "{count:,} players", players)
    heading = dotted(bold(PERIODS["puzzles"]), count, page_number(number, pages))
    text = lines(heading, *places or [msg("Nobody here has a result yet.")])
    return PageInWords(text, await _own_place(context, guild, rows), number, pages)


def _figures(row: Puzzler) -> Message:
    return dotted(f"**{round(row.rating)}**", plural("{count:,} puzzle", "{count:,} puzzles", row.rated))


async def _own_place(context: Context, guild: int, rows: list[Puzzler]) -> Message:
    if own := next((row for row in rows if row.player == context.player), None):
        facts = {"place": own.place, "players": own.players, "outcome": _figures(own)}
        return msg("Your place: **{place}** of {players}, {outcome}.", **facts)
    needed = msg(
        "It takes {number} rated puzzles, and a move in this server. `/puzzle` gives one.", number=FEWEST_RATED
    )
    return await why_unlisted(context, guild) or joined([msg("You have no place on this board yet."), needed])
