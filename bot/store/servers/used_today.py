"""Remembers what a player used up today, even after they have deleted their data.

Otherwise deleting would give a second attempt at the daily deal. Only a hash is kept, and only until the day ends.
"""

from datetime import date

from sqlalchemy import bindparam, delete, select

from bot.store.database import Database
from bot.store.schema import used_today
from bot.store.servers.hashes import player_hash

_OF_DAY = select(used_today.c.hash).filter_by(day=bindparam("day"))


class UsedToday:
    """A `fact` is a short text, such as "canfield" for the attempt at that daily. It is saved only inside the hash."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, player: int, day: date, fact: str) -> None:
        insert = self._database.insert(used_today).values(day=day, hash=await player_hash(player, f"{day} {fact}"))
        await self._database.write(insert.on_conflict_do_nothing())

    async def first_kept(self, player: int, day: date, *facts: str) -> str | None:
        """The first of these facts that was kept about the player on that day."""
        kept = {row.hash for row in await self._database.rows(_OF_DAY, {"day": day})}
        for fact in facts if kept else ():
            if await player_hash(player, f"{day} {fact}") in kept:
                return fact
        return None

    async def drop_old(self, today: date) -> None:
        old = used_today.c.day < today
        if await self._database.rows(select(used_today.c.day).where(old).limit(1)):
            await self._database.write(delete(used_today).where(old))
