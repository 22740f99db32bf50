"""One page of a server's board, in words: a day's points, a week's league, or the best wins."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.features.boards.leavers import without_leavers
from bot.play.context import Context
from bot.play.display.phrases import NAMELESS, dotted, outcome, point_count
from bot.store.servers.periods import Leaderboard
from bot.store.servers.points import BEST_DAYS, at_par
from bot.store.servers.standings import Page, Standing
from bot.text.messages import NOTHING, Message, joined, msg


class PageInWords(NamedTuple):
    text: Message
    own: Message  # what the player who asked is told about their own place
    number: int
    pages: int


async def page_of(context: Context, board: Leaderboard, lines: range, until: date | None = None) -> Page:
    """Those lines of a board. For a league, `until` ends the count on an earlier day than Sunday."""
    load = partial(context.store.standings.page, board, context.now, context.player, lines, until)
    return await without_leavers(context, board.guild, load, lambda page: (each.player for each in page.standings))


def rule_of(board: Leaderboard) -> Message:
    # Translators: par, as in golf, is the number of moves to beat.
    rule = msg(
        "A daily scores 1 point for each card home, and an unaided win adds {points} × par ÷ your moves.",
        points=at_par(board.variant),
    )
    return joined([rule, msg("Your best {days} days from Monday to Sunday count.", days=BEST_DAYS)])


def figures_of(standing: Standing) -> Message:
    points = NOTHING if standing.points is None else point_count(standing.points)
    return dotted(points, outcome(standing.result) if standing.result else NOTHING)


async def place_lines(context: Context, standings: Sequence[Standing]) -> list[Message]:
    # A name goes last on its line, where right-to-left text can't reorder the figures.
    return [
        dotted(joined([f"`{each.place:>2}`", figures_of(each)]), name)
        for each, name in zip(standings, await _names(context, standings), strict=True)
    ]


async def champions(context: Context, standings: Sequence[Standing]) -> Message:
    """Names the winners of a league that is over. Players who are level share the title."""
    names = await _names(context, [each for each in standings if each.place == 1])
    if len(names) > 1:
        return msg("👑 Joint champions of the week: {names}", names=joined(names, ", "))
    return msg("👑 Champion of the week: {name}", name=names[0]) if names else NOTHING


async def _names(context: Context, standings: Sequence[Standing]) -> list[Message]:
    names = await context.names([each.player for each in standings if each.player])
    return [names[each.player] if each.player else NAMELESS for each in standings]
