"""Which races a player is in, for a front end that has no race's message to tell it."""

from sqlalchemy import bindparam, select

from bot.store.database import Database
from bot.store.schema import racers, races

_UNENDED = select(races.c.id).join(racers).where(racers.c.player == bindparam("player"), races.c.ended_at.is_(None))


async def current_races(database: Database, player: int) -> list[int]:
    """Waiting or running, as last saved: loading one may still end it."""
    return [row.id for row in await database.rows(_UNENDED, {"player": player})]
