"""The health check's test write. A database that answers queries may still be full, locked or read-only."""

import secrets

from sqlalchemy import delete, insert, select, tuple_, update

from bot.store.database import Database
from bot.store.errors import StoreNeedsFixing
from bot.store.schema import games, players

_ROOM_FOR_A_MOVE = 16_000  # characters: enough to need new pages, so a full disk fails this as it would a move
_BLANK_GAME = {column.name: column.type.python_type() for column in games.c if not column.nullable}
_KEY = (games.c.player, games.c.number)
_A_REAL_GAME = select(*_KEY).order_by(*(column.desc() for column in _KEY)).limit(1).correlate(None)
_TOUCH = update(games).where(tuple_(*_KEY).in_(_A_REAL_GAME)).values(version=games.c.version)


async def try_saving(database: Database) -> None:
    """Raises StoreUnavailable. Leaves every row as it was."""
    if database.damage:
        raise StoreNeedsFixing(database.damage)
    if database.path and not database.path.exists():  # SQLite goes on writing to a deleted file, and reports no error
        raise StoreNeedsFixing(f"{database} was moved or deleted. Put it back, or run `canfield db restore`")
    nobody = -1 - secrets.randbelow(2**62)  # no player's id is negative, and no two processes share this one
    async with database.transaction() as connection:
        await connection.execute(_TOUCH)
        await connection.execute(insert(players), {"id": nobody})
        await connection.execute(insert(games), _BLANK_GAME | {"player": nobody, "log": " " * _ROOM_FOR_A_MOVE})
        await connection.execute(delete(players).where(players.c.id == nobody))
