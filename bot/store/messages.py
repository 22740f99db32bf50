"""What a chat front end saves about its own messages: where tables are, and which answers have arrived."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select, update

from bot.store.database import Database
from bot.store.schema import EVERYONE, games, live_tables

_GAME = update(games).where(games.c.player == bindparam("owner"), games.c.number == bindparam("game"))
_CLEAR_KEYS = (
    update(games)
    .where(games.c.player.in_([bindparam("owner"), EVERYONE]), games.c.number == bindparam("game"))
    .where(games.c.version == bindparam("shown"), games.c.unanswered.is_not(None))
    .values(unanswered=None)
)


class LiveTable(NamedTuple):
    """The message that shows a player's table in one channel."""

    message: int
    game: int
    ephemeral: bool


_LIVE_TABLE = select(*live_tables.c[LiveTable._fields]).filter_by(
    player=bindparam("player"), channel=bindparam("channel")
)
_LOCKED_LIVE_TABLE = _LIVE_TABLE.with_for_update()


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def live_table(self, player: int, channel: int) -> LiveTable | None:
        rows = await self._database.rows(_LIVE_TABLE, {"player": player, "channel": channel})
        return LiveTable(*rows[0]) if rows else None

    async def live_tables(self, player: int) -> dict[int, LiveTable]:
        """The player's live tables, by channel."""
        query = select(live_tables.c.channel, *live_tables.c[LiveTable._fields]).where(live_tables.c.player == player)
        return {channel: LiveTable(*table) for channel, *table in await self._database.rows(query)}

    async def swap_live_table(self, player: int, channel: int, table: LiveTable) -> LiveTable | None:
        """Make this message the live table, unless a newer one is. Returns the table that is no longer live, if any."""
        key = {"player": player, "channel": channel}
        async with self._database.transaction() as connection:
            row = (await connection.execute(_LOCKED_LIVE_TABLE, key)).first()
            if row and row.message > table.message:
                return table
            updated = LiveTable._fields if row else ()
            await connection.execute(self._database.upsert(live_tables, *updated), key | table._asdict())
        return LiveTable(*row) if row and row.message != table.message else None

    async def clear_keys(self, player: int, number: int, version: int) -> None:
        """The player has seen that version, so the same command again is a new move."""
        await self._database.write(_CLEAR_KEYS, {"owner": player, "game": number, "shown": version})

    async def forget_shared(self, player: int, number: int, channel: int) -> None:
        unshared = _GAME.values(shared_in=func.replace(games.c.shared_in, f" {channel} ", " "))
        await self._database.write(unshared, {"owner": player, "game": number})
