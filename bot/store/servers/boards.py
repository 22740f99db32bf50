"""The queries behind a server's boards. Each walks its members, and reads their games from an index alone.

An open board lists today's members. A closed one lists those of the moment it closed, so only a strike changes it.
"""

from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, Subquery, Text, and_, case, exists, func, or_, select, text

from bot.engine.variants import Variant
from bot.store.records import LEAST_MS_A_MOVE, RANKED
from bot.store.schema import absences, dailies, games, members, nameless_rows, players, strike_hashes, strikes
from bot.store.servers.periods import Leaderboard
from bot.store.servers.points import BEST_DAYS

WHOLE_MEMBER = 0  # in place of a game's number, in a strike
EVERYWHERE = 0  # in place of a server, in an absence

Guild = int | ColumnElement[int]
Time = int | ColumnElement[int]
Query = Select[*tuple[Any, ...]]

# The status is written into the SQL, because neither database uses a partial index if it is a parameter.
WON = games.c.status == text("'won'")
SCORED = games.c.points.is_not(None)
_IN_TIME = or_(games.c.day.is_(None), games.c.sealed_until.is_(None), games.c.ended_at < games.c.sealed_until)
RANKED_WIN = and_(WON, games.c.mode.in_(RANKED), _IN_TIME)
# A nameless row has no player to strike, so the row's id is saved in `strike_hashes` instead.
NAMELESS_STRUCK = exists().where(
    strike_hashes.c.guild == nameless_rows.c.guild, strike_hashes.c.hash == nameless_rows.c.id.cast(Text)
)
# What a row of a board shows or is sorted by. `games` and `nameless_rows` both have these.
FIGURES = ("points", "status", "home", "scored_moves", "card_moves", "moves", "active_ms", "peeked", "helped")


def listed(guild: Guild) -> ColumnElement[bool]:
    """Whether a row of `members` is on that server's open boards."""
    opted_out = exists().where(players.c.id == members.c.player, players.c.leaderboards == "off")
    left = exists().where(
        absences.c.player == members.c.player, absences.c.guild == guild, absences.c.ended_at.is_(None)
    )
    return and_(_unstruck(guild), ~opted_out.correlate_except(players), ~left.correlate_except(absences))


def listed_at(guild: Guild, closes: Time) -> ColumnElement[bool]:
    """Whether a row of `members` is on a board that closed then."""
    return and_(_unstruck(guild), present_at(guild, closes))


def present_at(guild: Guild, moment: Time) -> ColumnElement[bool]:
    away = exists().where(
        absences.c.player == members.c.player,
        or_(absences.c.guild == guild, absences.c.guild == EVERYWHERE),
        absences.c.began_at < moment,
        or_(absences.c.ended_at.is_(None), absences.c.ended_at >= moment),
    )
    return and_(or_(members.c.joined_at.is_(None), members.c.joined_at < moment), ~away.correlate_except(absences))


def _unstruck(guild: Guild) -> ColumnElement[bool]:
    struck = exists().where(
        strikes.c.guild == guild, strikes.c.player == members.c.player, strikes.c.number == WHOLE_MEMBER
    )
    return and_(members.c.guild == guild, ~struck.correlate_except(strikes))


def stands(guild: Guild, variant: Variant) -> ColumnElement[bool]:
    """Whether a row of `games` is that member's, of that variant, and not struck in that server."""
    struck = exists().where(
        strikes.c.guild == guild, strikes.c.player == games.c.player, strikes.c.number == games.c.number
    )
    return and_(games.c.player == members.c.player, games.c.variant == variant.id, ~struck.correlate_except(strikes))


def merit(rows: FromClause, period: str, length: str = "scored_moves") -> tuple[ColumnElement[Any], ...]:
    """The order of rows that have FIGURES, best first. `length` names the column that tells which game is shorter."""
    if period == "league":
        return (rows.c.points.desc(),)
    first = (rows.c.points.desc(), rows.c.home.desc()) if period == "today" else (_assisted(rows),)
    return (*first, *_shortest(rows, length))


# Boards used to be ordered by other figures than today's one count. A migration flagged the days when they were.
LAST_DAY_OF_OLD_ORDER = select(func.max(dailies.c.day)).where(dailies.c.old_rule)


def length_on(board: Leaderboard, last_old_day: date | None) -> str:
    """The column by which this board tells the shorter game. A closed board keeps the order that it had."""
    if board.period == "all" or not last_old_day or board.last_day > last_old_day:
        return "scored_moves"
    return "card_moves" if board.period == "today" else "moves"


def _assisted(rows: FromClause) -> ColumnElement[bool]:
    return or_(rows.c.peeked, rows.c.helped)


def _shortest(rows: FromClause, length: str) -> tuple[ColumnElement[Any], ...]:
    """The count, then `Result.seconds`. Milliseconds aren't shown, so they must not part two rows."""
    timed = and_(rows.c.active_ms >= LEAST_MS_A_MOVE * rows.c.moves, rows.c.active_ms > 0)
    return rows.c[length], case((timed, (rows.c.active_ms + 500) // 1000)).nulls_last()


def best_wins(board: Leaderboard, entered: ColumnElement[bool], length: str) -> Query:
    """Each member's best win. A daily counts for the day it was dealt."""
    wins = select(games.c.number).where(RANKED_WIN, stands(board.guild, board.variant))
    if board.period == "week":
        in_time = games.c.ended_at.between(board.opens, board.closes - 1)
        # With an OR in place of the CASE, SQLite would choose the indexes on the dates over the player's index.
        wins = wins.where(
            case((games.c.day.is_(None), in_time), else_=games.c.day.between(board.first_day, board.last_day))
        )
    first = wins.order_by(*_shortest(games, length)).limit(1).correlate(members)
    number = func.coalesce(first.where(~_assisted(games)).scalar_subquery(), first.scalar_subquery())
    best = _once(select(members.c.player, number.label("number")).where(entered))
    chosen = best.join(games, and_(games.c.player == best.c.player, games.c.number == best.c.number))
    return select(games.c.player, *games.c[FIGURES]).select_from(chosen)


def one_day(board: Leaderboard, entered: ColumnElement[bool]) -> Query:
    attempts = (stands(board.guild, board.variant), games.c.day == board.day, SCORED)
    return select(games.c.player, *games.c[FIGURES]).where(entered, *attempts)


def league(board: Leaderboard, entered: ColumnElement[bool], last: date) -> Query:
    days = select(games.c.points).where(stands(board.guild, board.variant), SCORED).correlate(members)
    days = days.where(games.c.day.between(board.first_day, last))
    best = days.order_by(games.c.points.desc()).limit(BEST_DAYS).subquery()
    total = select(func.sum(best.c.points)).scalar_subquery()
    totals = _once(select(members.c.player, total.label("points")).where(entered))
    return select(totals).where(totals.c.points.is_not(None))


def _once(query: Query) -> Subquery:
    """A subquery that is worked out once.

    Without the OFFSET, the planner copies a costly column to wherever it is used.
    """
    return query.offset(0).subquery()
