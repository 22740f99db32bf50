"""What a chat front end saves about its own messages: where tables are, and which answers have arrived."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select, update

from bot.store.database import Database
from bot.store.schema import games, live_tables

_GAME = update(games).where(games.c.player == bindparam("owner"), games.c.number == bindparam("game"))
_CLEAR_KEYS = _GAME.where(games.c.version == bindparam("shown"), games.c.unanswered.is_not(None)).values(
    unanswered=None
)


class LiveTable(NamedTuple):
    """The message that shows a player's table in one channel."""

    message: int
    game: int
    ephemeral: bool


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def live_table(self, player: int, channel: int) -> LiveTable | None:
        where = (live_tables.c.player == player, live_tables.c.channel == channel)
        rows = await self._database.rows(select(*live_tables.c[LiveTable._fields]).where(*where))
        return LiveTable(*rows[0]) if rows else None

    async def live_tables(self, player: int) -> dict[int, LiveTable]:
        """The player's live tables, by channel."""
        query = select(live_tables.c.channel, *live_tables.c[LiveTable._fields]).where(live_tables.c.player == player)
        return {channel: LiveTable(*table) for channel, *table in await self._database.rows(query)}

    async def swap_live_table(self, player: int, channel: int, table: LiveTable) -> LiveTable | None:
        """Make this message the live table, unless a newer one is. Returns the table that is no longer live, if any."""
        where = (live_tables.c.player == player, live_tables.c.channel == channel)
        async with self._database.transaction() as connection:
            query = select(*live_tables.c[LiveTable._fields]).where(*where).with_for_update()
            row = (await connection.execute(query)).first()
            if row is None:
                insert = self._database.insert(live_tables).values(player=player, channel=channel, **table._asdict())
                await connection.execute(insert.on_conflict_do_nothing())
                return None
            if row.message > table.message:
                return table
            await connection.execute(update(live_tables).where(*where).values(table._asdict()))
        return LiveTable(*row) if row.message != table.message else None

    async def clear_keys(self, player: int, number: int, version: int) -> None:
        """The player has seen that version, so the same command again is a new move."""
        await self._database.write(_CLEAR_KEYS, {"owner": player, "game": number, "shown": version})

    async def forget_shared(self, player: int, number: int, channel: int) -> None:
        unshared = _GAME.values(shared_in=func.replace(games.c.shared_in, f" {channel} ", " "))
        await self._database.write(unshared, {"owner": player, "game": number})
