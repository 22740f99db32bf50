"""A server's board of puzzle ratings."""

from typing import NamedTuple

from sqlalchemy import func, or_, select

from bot.store.database import Database
from bot.store.schema import members
from bot.store.schema import puzzle_ratings as ratings
from bot.store.servers.boards import listed

FEWEST_RATED = 10  # puzzles; before that, a rating is mostly luck


class Puzzler(NamedTuple):
    line: int  # counted from 1
    place: int  # shared by those who are level
    player: int
    rating: float
    rated: int
    players: int  # on the whole board


class PuzzleBoard:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, guild: int, asker: int, lines: range) -> list[Puzzler]:
        """Those lines of the board in order, together with the first line and the asker's own."""
        best_first = func.round(ratings.c.value).desc()
        board = select(
            func.row_number().over(order_by=(best_first, ratings.c.player)).label("line"),
            func.rank().over(order_by=best_first).label("place"),
            *ratings.c["player", "value", "rated"],
            func.count().over(),
        ).where(listed(guild), members.c.player == ratings.c.player, ratings.c.rated >= FEWEST_RATED)
        rows = board.subquery().c
        wanted = or_(rows.line.between(lines[0], lines[-1]), rows.line == 1, rows.player == asker)
        return [Puzzler(*row) for row in await self._database.rows(select(*rows).where(wanted).order_by(rows.line))]
