"""What /setup keeps for a server."""

from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from sqlalchemy import Row, delete, select

from bot.store.database import Database
from bot.store.schema import EVERYONE, games, servers, shared_tables, strike_hashes, strikes

KEPT_MS = 10_000
_MOST_KEPT = 5000


@dataclass(frozen=True, slots=True)
class Server:
    """A server's settings. A server that was never set up has the defaults."""

    language: str | None = None
    locale: str | None = None  # None until something is saved
    play_channels: tuple[int, ...] = ()  # none means all
    post_channel: int | None = None
    post_hour: int | None = None  # None posts each deal as it opens
    post_zone: str = "UTC"  # the time zone of `post_hour`
    post_due: int | None = None
    posted_day: date | None = None
    # The server has only the app's commands, so Discord never lists it among the bot's servers.
    without_bot: bool = False

    def plays_in(self, *channels: int | None) -> bool:
        """Whether play is public in a channel. A thread is given with its parent."""
        return not self.play_channels or any(channel in self.play_channels for channel in channels)


NOT_SET_UP = Server()


def read_server(row: Row[*tuple[Any, ...]]) -> Server:
    saved = {each.name: value for each in fields(Server) if (value := getattr(row, each.name)) is not None}
    saved["play_channels"] = tuple(map(int, (row.play_channels or "").split()))
    return Server(**saved)


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[int, tuple[int, Server]] = {}

    async def load(self, guild: int) -> Server:
        rows = await self._database.rows(select(servers).where(servers.c.guild == guild))
        return read_server(rows[0]) if rows else NOT_SET_UP

    async def recent(self, guild: int, now: int) -> Server:
        """The settings, cached for a few seconds because every press needs them.

        All of a server's commands reach one process, so the cache is seldom out of date.
        """
        kept = self._kept.get(guild)
        if not kept or not 0 <= now - kept[0] < KEPT_MS:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            # A change during the read replaces the dictionary, so a stale result goes into the old one and is dropped.
            keeping = self._kept
            kept = keeping[guild] = now, await self.load(guild)
        return kept[1]

    async def change(self, guild: int, **values: Any) -> None:
        """`values` are fields of Server. Setting `post_due` also clears the count of refused posts."""
        if "play_channels" in values:
            values["play_channels"] = " ".join(map(str, values["play_channels"])) or None
        if "post_due" in values:
            values["post_refusals"] = 0
        insert = self._database.insert(servers).values(guild=guild, **values)
        await self._database.write(insert.on_conflict_do_update(index_elements=["guild"], set_=values))
        self._kept = {}

    async def note_bot_present(self, guild: int, locale: str) -> None:
        """Note that the bot is in the server, and the server's language.

        Nothing is saved for a server that was never set up.
        """
        server = await self.load(guild)
        if server.without_bot or server.locale not in (None, locale):
            await self.change(guild, locale=locale, without_bot=False)

    async def guilds(self) -> list[int]:
        """The servers that have settings or strikes saved."""
        query = select(servers.c.guild).union(select(strikes.c.guild), select(strike_hashes.c.guild))
        return [row.guild for row in await self._database.rows(query)]

    async def forget(self, guild: int) -> None:
        async with self._database.transaction() as connection:
            shared = select(shared_tables.c.id).where(shared_tables.c.guild == guild)
            await connection.execute(delete(games).where(games.c.player == EVERYONE, games.c.number.in_(shared)))
            for table in (servers, strikes, strike_hashes, shared_tables):
                await connection.execute(delete(table).where(table.c.guild == guild))
        self._kept = {}
