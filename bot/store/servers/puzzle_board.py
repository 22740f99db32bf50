"""A server's boards of puzzle ratings and of sprints, and who in it solved a daily puzzle."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Subquery, func, or_, select

from bot.store.database import Database
from bot.store.schema import members, solved_dailies, sprints
from bot.store.schema import puzzle_ratings as ratings
from bot.store.servers.boards import listed
from bot.store.servers.periods import Leaderboard

FEWEST_RATED = 10  # puzzles; before that, a rating is mostly luck


class Puzzler(NamedTuple):
    line: int  # counted from 1
    place: int  # shared by those who are level
    player: int
    score: float  # a rating, or the most solved in one sprint
    played: int  # how many rated puzzles, or sprints
    players: int  # on the whole board


class PuzzleBoard:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, board: Leaderboard, asker: int, lines: range) -> list[Puzzler]:
        """Those lines of the board in order, together with the first line and the asker's own."""
        scores = (_sprints if board.period == "sprint" else _ratings)(board).c
        placed = select(
            func.row_number().over(order_by=(scores.score.desc(), scores.player)).label("line"),
            func.rank().over(order_by=scores.score.desc()).label("place"),
            *scores,
            func.count().over(),
        )
        rows = placed.subquery().c
        wanted = or_(rows.line.between(lines[0], lines[-1]), rows.line == 1, rows.player == asker)
        return [Puzzler(*row) for row in await self._database.rows(select(*rows).where(wanted).order_by(rows.line))]

    async def solvers(self, guild: int, day: date) -> list[int]:
        """The members who solved that day's puzzle, by the fewest tries and then the earliest."""
        solved = solved_dailies.c
        query = select(solved.player).where(*_of_members(guild, solved.player), solved.day == day)
        rows = await self._database.rows(query.order_by(solved.solved_on, solved.solved_at, solved.player))
        return [row.player for row in rows]


def _of_members(guild: int, player: ColumnElement[Any]) -> tuple[ColumnElement[bool], ...]:
    return listed(guild), members.c.player == player


def _ratings(board: Leaderboard) -> Subquery:
    figures = select(ratings.c.player, func.round(ratings.c.value).label("score"), ratings.c.rated)
    return figures.where(*_of_members(board.guild, ratings.c.player), ratings.c.rated >= FEWEST_RATED).subquery()


def _sprints(board: Leaderboard) -> Subquery:
    figures = select(sprints.c.player, func.max(sprints.c.solved).label("score"), func.count().label("played"))
    this_week = sprints.c.started_at.between(board.opens, board.closes - 1)
    scored = figures.where(*_of_members(board.guild, sprints.c.player), this_week, sprints.c.solved > 0)
    return scored.group_by(sprints.c.player).subquery()
