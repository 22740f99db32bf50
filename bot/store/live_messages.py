"""Messages that a timed job keeps up to date, such as a race's. A row says where one is, and when to look at it."""

from typing import NamedTuple

from sqlalchemy import Table, select, update

from bot.store.database import Database


class LiveMessage(NamedTuple):
    id: int  # of the race or table that it shows
    channel: int | None  # None where the bot can't reach the channel by itself
    message: int | None
    shown: int | None  # a number that stands for what the message was last made to say
    due: int


class LiveMessages:
    """Queries for any table that has the columns of a LiveMessage."""

    def __init__(self, database: Database, table: Table) -> None:
        self._database, self._table = database, table

    async def due(self, now: int, most: int) -> list[LiveMessage]:
        columns = self._table.c
        query = select(*columns[LiveMessage._fields]).where(columns.due <= now).order_by(columns.due).limit(most)
        return [LiveMessage(*row) for row in await self._database.rows(query)]

    async def reschedule(self, number: int, was: int, due: int | None) -> bool:
        """Move the time of the next look. False if something else has changed it from `was` first."""
        columns = self._table.c
        unchanged = update(self._table).where(columns.id == number, columns.due == was)
        return bool(await self._database.write(unchanged.values(due=due)))

    async def note(self, number: int, **values: int | None) -> None:
        """Save any of `channel`, `message`, `shown` and `due`."""
        await self._database.write(update(self._table).where(self._table.c.id == number).values(values))

    async def note_gone(self, number: int, message: int) -> None:
        """That message can't be edited any more. If a newer one has taken its place, this changes nothing."""
        columns = self._table.c
        same = update(self._table).where(columns.id == number, columns.message == message)
        await self._database.write(same.values(message=None))
