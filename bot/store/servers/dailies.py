"""Each day's par, what an attempt scores, and the marks that stop a second attempt."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.history import read_line
from bot.engine.moves import DRAW, Move
from bot.engine.variants import VARIANTS, Variant
from bot.store.database import Database
from bot.store.records import Game, Result
from bot.store.schema import dailies, daily_marks, games
from bot.store.secrecy import public_from
from bot.store.servers.marks import mark_of
from bot.store.servers.periods import monday_of
from bot.store.servers.points import old_points_for, points_for, usual_par


class Terms(NamedTuple):
    par: int
    line: list[Move]  # par's game; empty for a day from before those were kept
    old_par: int | None  # in a week that has the old rule, the card moves that points are reckoned from


class Score(NamedTuple):
    day: date
    points: int


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def terms(self, variant: Variant, day: date) -> Terms:
        async with self._database.snapshot() as connection:
            return await _terms(connection, variant, day)

    async def score(self, connection: AsyncConnection, game: Game) -> None:
        """In the transaction that has just saved an attempt's end. From its row, since help is noted there first."""
        if not game.day or not game.begun:
            return
        this = (games.c.player == game.player, games.c.number == game.number)
        row = (await connection.execute(select(*games.c[Result._fields], games.c.card_moves).where(*this))).one()
        result, (par, _, old_par) = Result._make(row[:-1]), await _terms(connection, game.variant, game.day)
        points = old_points_for(result, row.card_moves, old_par) if old_par else points_for(result, par)
        await connection.execute(update(games).where(*this).values(points=points))

    async def score_of(self, game: Game) -> Score | None:
        """None unless it was a ranked attempt, and scored."""
        query = select(games.c.day, games.c.points).filter_by(player=game.player, number=game.number)
        return next((Score(*row) for row in await self._database.rows(query) if row.points is not None), None)

    async def has_practised(self, player: int, variant: Variant, day: date) -> bool:
        """Before their attempt. A copy of a daily is sealed with it, and may be of any variant of its size."""
        alike = [each.id for each in VARIANTS.values() if each.decks == variant.decks]
        sealed = select(games.c.number).filter_by(player=player, sealed_until=public_from(day), race=None)
        return bool(await self._database.rows(sealed.where(games.c.variant.in_(alike)).limit(1)))

    async def leave_marks(self, player: int, today: date) -> bool:
        """Before a player's data is deleted. An attempt that has shown them no more than the deal needs no mark."""
        touched = or_(games.c.played_at.is_not(None), games.c.ended_at.is_not(None), games.c.used_solver)
        attempts = select(games.c.variant).where(games.c.player == player, games.c.day == today, touched)
        rows = await self._database.rows(attempts)
        for row in rows:
            insert = self._database.insert(daily_marks).values(day=today, mark=await _mark(player, row.variant, today))
            await self._database.write(insert.on_conflict_do_nothing())
        return bool(rows)

    async def is_marked(self, player: int, variant: Variant, day: date) -> bool:
        marks = select(daily_marks.c.mark).where(daily_marks.c.day == day)
        if not await self._database.rows(marks.limit(1)):
            return False
        return bool(await self._database.rows(marks.where(daily_marks.c.mark == await _mark(player, variant.id, day))))

    async def drop_old_marks(self, today: date) -> None:
        old = daily_marks.c.day < today
        if await self._database.rows(select(daily_marks.c.day).where(old).limit(1)):
            await self._database.write(delete(daily_marks).where(old))


async def last_old_day(connection: AsyncConnection) -> date:
    """The last day that was dealt under the old rule. The rest of its week is scored by that rule too."""
    return await connection.scalar(select(func.max(dailies.c.day)).where(dailies.c.old_rule)) or date.min


async def _terms(connection: AsyncConnection, variant: Variant, day: date) -> Terms:
    row = (await connection.execute(select(dailies).filter_by(day=day, variant=variant.id))).first()
    par, line = (row and row.par) or usual_par(variant), read_line((row and row.par_line) or "")
    if monday_of(day) > await last_old_day(connection):
        return Terms(par, line, None)
    # The old rule's par was the card moves of the coach's game.
    return Terms(par, line, len(line) - line.count(DRAW) if line else par)


async def _mark(player: int, variant: str, day: date) -> str:
    return await mark_of(player, f"{day} {variant}")
