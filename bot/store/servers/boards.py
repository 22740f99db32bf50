"""The queries behind a server's boards. Each walks its members, and reads their games from an index alone."""

from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Select, Subquery, and_, case, exists, func, literal_column, or_, select

from bot.engine.variants import Variant
from bot.store.records import LEAST_MS_A_MOVE, RANKED
from bot.store.schema import games, members, players, strikes
from bot.store.secrecy import public_from
from bot.store.servers.points import ASSISTED, BEST_DAYS, CARD_MOVES, Pars, points, scores
from bot.store.servers.presence import Time, joined_before, seen_since

WHOLE_MEMBER = 0  # in place of a game's number, in a strike

Guild = int | ColumnElement[int]
Query = Select[*tuple[Any, ...]]
Moment = tuple[date, int]  # a day and its first millisecond

# Written out, because neither database will use a partial index on the strength of a parameter.
WON = games.c.status == literal_column("'won'")
IN_TIME = or_(games.c.day.is_(None), games.c.sealed_until.is_(None), games.c.ended_at < games.c.sealed_until)
_UNTIMED = games.c.active_ms < LEAST_MS_A_MOVE * games.c.moves
_QUICKEST = (_UNTIMED, games.c.active_ms, games.c.ended_at)
# Wins before losses, and losses by cards home; then unaided first, fewer moves, less time, and who got there first.
BEST_FIRST = (games.c.home.desc(), ASSISTED, games.c.counted, *_QUICKEST, games.c.player)


def listed(guild: Guild, present: Time = 0) -> ColumnElement[bool]:
    """Whether a row of `members` is on that server's boards, which takes being seen since `present`."""
    left = select(players.c.id).where(players.c.id == members.c.player, players.c.leaderboards == "off")
    struck = exists().where(strikes.c.guild == guild, strikes.c.player == members.c.player)
    return and_(
        members.c.guild == guild,
        seen_since(present),
        ~left.correlate_except(players).exists(),
        ~struck.where(strikes.c.number == WHOLE_MEMBER).correlate_except(strikes),
    )


def counted(guild: Guild, variant: Variant) -> ColumnElement[bool]:
    """Whether a row of `games` is that member's, of that variant, and stands in that server."""
    struck = exists().where(
        strikes.c.guild == guild, strikes.c.player == games.c.player, strikes.c.number == games.c.number
    )
    return and_(games.c.player == members.c.player, games.c.variant == variant.id, ~struck.correlate_except(strikes))


def best_wins(guild: int, variant: Variant, since: Moment | None, until: Moment | None, present: int) -> Query:
    """Each member's best win. A daily counts for the day it was dealt."""
    wins = select(games.c.number).where(WON, games.c.origin.in_(RANKED), IN_TIME, counted(guild, variant))
    if since:
        wins = wins.where(_on_or_after(since))
    if until:
        wins = wins.where(~_on_or_after(until))
    first = wins.order_by(games.c.counted, *_QUICKEST).limit(1).correlate(members)
    number = func.coalesce(first.where(~ASSISTED).scalar_subquery(), first.scalar_subquery())
    entered = (listed(guild, present), *([joined_before(until[1])] if until else []))
    best = _once(select(members.c.player, number.label("number")).where(*entered))
    place = func.row_number().over(order_by=BEST_FIRST)
    chosen = best.join(games, and_(games.c.player == best.c.player, games.c.number == best.c.number))
    return select(best, literal_column("0").label("points"), place.label("place")).select_from(chosen)


def one_day(guild: int, variant: Variant, day: date, par: int, present: int) -> Query:
    scored = points({day: par})
    order = (scored.desc(), games.c.home.desc(), CARD_MOVES, *_QUICKEST, games.c.player)
    place = func.row_number().over(order_by=order)
    entries = select(games.c.player, games.c.number, scored.label("points"), place.label("place"))
    return entries.where(
        listed(guild, present), joined_before(public_from(day)), counted(guild, variant), scores({day: par})
    )


def league(guild: int, variant: Variant, pars: Pars, present: int) -> Query:
    days = select(points(pars).label("points")).where(scores(pars), counted(guild, variant)).correlate(members)
    best = days.order_by(literal_column("points").desc()).limit(BEST_DAYS).subquery()
    total = select(func.sum(best.c.points)).scalar_subquery()
    entered = (listed(guild, present), joined_before(public_from(max(pars))))
    totals = _once(select(members.c.player, total.label("points")).where(*entered))
    place = func.row_number().over(order_by=(totals.c.points.desc(), totals.c.player))
    return select(totals, place.label("place")).where(totals.c.points.is_not(None))


def _on_or_after(moment: Moment) -> ColumnElement[bool]:
    # As an OR, SQLite would leave the player's index for those on the dates.
    return case((games.c.day.is_(None), games.c.ended_at >= moment[1]), else_=games.c.day >= moment[0])


def _once(query: Query) -> Subquery:
    """An OFFSET stops the planner from copying a costly column into every place that uses it."""
    return query.offset(0).subquery()
