"""A page of a server's board."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, CompoundSelect, FromClause, Row, false, func, select, true

from bot.store.database import Database
from bot.store.records import ModeName, Result
from bot.store.schema import nameless_rows, players
from bot.store.servers import boards
from bot.store.servers.boards import FIGURES, NAMELESS_STRUCK, Query
from bot.store.servers.periods import Leaderboard


class Standing(NamedTuple):
    place: int  # shared by those who are level
    player: int | None  # None if they have deleted their data or left the leaderboards since the board closed
    points: int | None  # on a board of dailies
    result: Result | None  # on a board of single games


class Page(NamedTuple):
    standings: list[Standing]
    own: Standing | None
    players: int  # 0 for a page past the end


class NamelessRow(NamedTuple):
    id: int
    struck: bool
    points: int | None
    result: Result | None


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, board: Leaderboard, now: int, asker: int, lines: range, until: date | None = None) -> Page:
        """`lines` count from 1. For a league, `until` ends the count on an earlier day than Sunday."""
        async with self._database.snapshot() as connection:
            length = boards.length_on(board, await connection.scalar(boards.LAST_DAY_OF_OLD_ORDER))
        entries = _entries(board, board.closed(now), length, until or board.last_day).subquery()
        place = func.rank().over(order_by=boards.merit(entries, board.period, length))
        ranked = select(entries, place.label("place")).cte("board")
        page = select(ranked).order_by(*_in_order(ranked)).offset(lines[0] - 1).limit(len(lines)).subquery()
        own = select(ranked, true()).where(ranked.c.player == asker)
        shown = select(page, false().label("own")).union_all(own).subquery()
        total = select(func.count()).select_from(ranked).scalar_subquery()
        choice = select(players.c.leaderboards).where(players.c.id == shown.c.player).scalar_subquery()
        query = select(shown, total.label("total"), choice.label("choice")).order_by(*_in_order(shown))
        rows = await self._database.rows(query)
        standings, asked = ([_standing(board, row) for row in rows if bool(row.own) is mine] for mine in (False, True))
        return Page(standings, asked[0] if asked else None, rows[0].total if rows else 0)

    async def nameless(self, board: Leaderboard, most: int) -> list[NamelessRow]:
        """The best rows that deleted players left on this board, struck or not."""
        query = select(nameless_rows, NAMELESS_STRUCK.label("struck")).where(*_left_on(board))
        rows = await self._database.rows(query.order_by(*boards.merit(nameless_rows, board.period)).limit(most))
        return [NamelessRow(row.id, bool(row.struck), *_figures(board, row)) for row in rows]


def _in_order(rows: FromClause) -> tuple[ColumnElement[Any], ...]:
    return rows.c.place, rows.c.player < 0, rows.c.player


def _entries(board: Leaderboard, closed: bool, length: str, until: date) -> Query | CompoundSelect[*tuple[Any, ...]]:
    entered = boards.listed_at(board.guild, board.closes) if closed else boards.listed(board.guild)
    if board.period == "league":
        named, figures = boards.league(board, entered, until), ["points"]
    elif board.period == "today":
        named, figures = boards.one_day(board, entered), [*FIGURES]
    else:
        named, figures = boards.best_wins(board, entered, length), [*FIGURES]
    if not closed:
        return named
    # A nameless row's id goes in the `player` column as a negative number.
    kept = select(-nameless_rows.c.id, *nameless_rows.c[tuple(figures)])
    return named.union_all(kept.where(*_left_on(board), ~NAMELESS_STRUCK))


def _left_on(board: Leaderboard) -> tuple[ColumnElement[bool], ...]:
    key = {"guild": board.guild, "period": board.period, "variant": board.variant.id, "day": board.first_day}
    return tuple(nameless_rows.c[name] == value for name, value in key.items())


def _standing(board: Leaderboard, row: Row[*tuple[Any, ...]]) -> Standing:
    return Standing(row.place, None if row.player < 0 or row.choice == "off" else row.player, *_figures(board, row))


def _figures(board: Leaderboard, row: Row[*tuple[Any, ...]]) -> tuple[int | None, Result | None]:
    if board.period == "league":
        return row.points, None
    figures = {name: value for name, value in row._asdict().items() if name in FIGURES and name in Result._fields}
    result = Result(0, 0, board.variant.id, ModeName.WINNABLE, day=None, ended_at=None, **figures)
    return row.points if board.period == "today" else None, result
