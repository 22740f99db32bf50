"""Each day's par, what an attempt scored, and the marks that stop a second attempt."""

import asyncio
import hashlib
from datetime import date, timedelta

from sqlalchemy import delete, or_, select

from bot.engine.variants import Variant
from bot.store.database import Database
from bot.store.records import Game
from bot.store.schema import dailies, daily_marks, games
from bot.store.servers.points import Pars, points, scores, usual_par

_HASH_ROUNDS = 5000  # a few milliseconds to check one id, and centuries to try them all


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def pars(self, variant: Variant, first: date, last: date) -> Pars:
        query = select(dailies.c.day, dailies.c.par).where(dailies.c.variant == variant.id)
        saved = {row.day: row.par for row in await self._database.rows(query.where(dailies.c.day.between(first, last)))}
        days = (first + timedelta(days=later) for later in range((last - first).days + 1))
        return {day: saved.get(day) or usual_par(variant) for day in days}

    async def par(self, variant: Variant, day: date) -> int:
        return (await self.pars(variant, day, day))[day]

    async def points_of(self, game: Game, day: date, par: int) -> int | None:
        """None if it doesn't score."""
        this = (games.c.player == game.player, games.c.number == game.number)
        rows = await self._database.rows(select(points({day: par})).where(*this, scores({day: par})))
        return rows[0][0] if rows else None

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


async def _mark(player: int, variant: str, day: date) -> str:
    salt = f"{day} {variant}".encode()
    return (await asyncio.to_thread(hashlib.pbkdf2_hmac, "sha256", str(player).encode(), salt, _HASH_ROUNDS)).hex()
