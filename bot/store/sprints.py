"""Each player's sprints. A sprint is known by its player and the time when it started."""

from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import sprints


class Sprint(NamedTuple):
    started_at: int
    tried: int = 0
    solved: int = 0


class Sprints:
    """Methods that take `transaction` belong in the transaction that saves the sprint's table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, player: int, started_at: int) -> Sprint:
        query = select(*sprints.c[Sprint._fields]).filter_by(player=player, started_at=started_at)
        return next((Sprint(*row) for row in await self._database.rows(query)), Sprint(started_at))

    async def best(self, player: int, before: int | None = None) -> int:
        """The most puzzles solved in one sprint, of all of them or of those that started `before` that time."""
        query = select(func.coalesce(func.max(sprints.c.solved), 0)).where(sprints.c.player == player)
        rows = await self._database.rows(query if before is None else query.where(sprints.c.started_at < before))
        return int(rows[0][0])

    async def start(self, transaction: AsyncConnection, player: int, sprint: Sprint) -> None:
        adding = self._database.insert(sprints).values(player=player, **sprint._asdict())
        await transaction.execute(adding.on_conflict_do_nothing())

    async def count_try(self, transaction: AsyncConnection, player: int, started_at: int, *, solved: bool) -> None:
        this = update(sprints).filter_by(player=player, started_at=started_at)
        await transaction.execute(this.values(tried=sprints.c.tried + 1, solved=sprints.c.solved + int(solved)))
