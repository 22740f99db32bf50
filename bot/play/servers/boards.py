"""One page of a server's board, in words: a day's points, a week's league, or the best wins."""

from datetime import date
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.play.calendar import day_of, start_of, week_of
from bot.play.context import Context
from bot.play.phrases import dotted, outcome
from bot.store.results import Standing
from bot.store.secrecy import public_from
from bot.store.servers.points import BEST_DAYS, FOR_A_WIN, MOST_FROM_PAR
from bot.store.servers.presence import GONE_AFTER_MS
from bot.text.messages import NOTHING, Message, joined, msg, plural

# Translators: par, as in golf, is the number of moves to beat. Draws from the stock aren't card moves.
RULE = msg(
    "A daily scores 1 point for each card home, and an unaided win adds {win}, plus 1 for each card move under par or "
    "minus 1 for each over, up to {most}. Your best {days} days from Monday to Sunday count.",
    win=FOR_A_WIN,
    most=MOST_FROM_PAR,
    days=BEST_DAYS,
)


class Board(NamedTuple):
    guild: int
    period: str
    variant: Variant
    day: date  # the one it is for, or one in its week


def last_day(board: Board) -> date:
    return board.day if board.period == "today" else week_of(board.day)[1]


class Place(NamedTuple):
    place: int
    player: int
    figures: Message


class Page(NamedTuple):
    places: list[Place]
    own: Place | None
    players: int


async def page_of(context: Context, board: Board, places: range, until: date | None = None) -> Page:
    """`until` is the last day that a league counts, if not its Sunday."""
    results, (guild, period, variant, day) = context.store.results, board
    (monday, sunday), present = week_of(day), context.now - GONE_AFTER_MS
    if period == "league":
        league = await results.league(guild, variant, monday, until or sunday, context.player, places, present)
        listed = [Place(each.place, each.player, _points(each.points)) for each in league.page]
        own = league.own and Place(league.own.place, context.player, _points(league.own.points))
        return Page(listed, own, league.players)
    if period == "today":
        found = await results.daily_standings(guild, variant, day, context.player, places, present)
    elif period == "week":
        after = public_from(sunday)
        since, before = (monday, start_of(monday)), (day_of(after), after) if after <= context.now else None
        found = await results.win_standings(guild, variant, since, context.player, places, before, present)
    else:
        found = await results.win_standings(guild, variant, None, context.player, places, None, present)
    return Page(list(map(_place, found.page)), found.own and _place(found.own), found.players)


async def place_lines(context: Context, places: list[Place]) -> list[Message]:
    names = await context.names([each.player for each in places])
    # A name goes last on its line, where right-to-left text can't reorder the figures.
    return [dotted(joined([f"`{each.place:>2}`", each.figures]), names[each.player]) for each in places]


async def champions(context: Context, places: list[Place]) -> Message:
    """Of a league that is over. Those who are level share the title."""
    names = await context.names([each.player for each in places if each.place == 1])
    if not names:
        return NOTHING
    listed = joined(names.values(), ", ")
    if len(names) == 1:
        return msg("👑 Champion of the week: {name}", name=listed)
    return msg("👑 Joint champions of the week: {names}", names=listed)


def _points(points: int) -> Message:
    return plural("**{count:,}** point", "**{count:,}** points", points)


def _place(standing: Standing) -> Place:
    figures = dotted(_points(standing.points) if standing.points else NOTHING, outcome(standing.result))
    return Place(standing.place, standing.result.player, figures)
