"""Who belongs to a server's boards, and when they didn't. A member is someone who has made a move there."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Update, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.preferences import Leaderboards, Names
from bot.store.database import Database
from bot.store.players import add_player
from bot.store.schema import absences, games, members, players
from bot.store.servers.boards import EVERYWHERE, present_at
from bot.store.servers.deletion import leave_boards
from bot.store.servers.posts import outdating_posts
from bot.store.servers.strikes import renew_strike


async def note_played(
    database: Database, connection: AsyncConnection, guild: int, player: int, names: Names | None, now: int
) -> None:
    latest = {"played_at": now} | ({"name": names.here} if names else {})
    if (await connection.execute(update(members).where(*_member(guild, player)).values(latest))).rowcount:
        await connection.execute(_coming_back(guild, player, now))
    else:
        first = database.insert(members).values(guild=guild, player=player, joined_at=now, **latest)
        await connection.execute(first.on_conflict_do_nothing())
        await renew_strike(database, connection, guild, player)


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has_played(self, guild: int, player: int, before: int | None = None) -> bool:
        joined = [] if before is None else [members.c.joined_at.is_(None) | (members.c.joined_at < before)]
        return bool(await self._database.rows(select(members.c.player).where(*_member(guild, player), *joined)))

    async def was_present(self, guild: int, player: int, moment: int) -> bool:
        query = select(members.c.player).where(*_member(guild, player), present_at(guild, moment))
        return bool(await self._database.rows(query))

    async def note_present(self, guild: int, player: int, now: int, unless_since: int) -> None:
        """Note that a member has opened a board in that server.

        It is saved only if they were away, or not seen for a while.
        """
        news = (members.c.played_at < unless_since) | exists().where(*_away(guild, player))
        if await self._database.rows(select(members.c.player).where(*_member(guild, player), news)):
            async with self._database.transaction() as connection:
                await connection.execute(update(members).where(*_member(guild, player)).values(played_at=now))
                await connection.execute(_coming_back(guild, player, now))

    async def note_left(self, guild: int, leavers: Collection[int], now: int) -> None:
        """Note that these players have left the server.

        They are off its open boards until they play or open a board there.
        """
        async with self._database.transaction() as connection:
            for player in leavers:
                await self._go_away(connection, guild, player, now)
            await connection.execute(outdating_posts(guild=guild))

    async def unseen_since(self, guild: int, among: Collection[int], moment: int) -> set[int]:
        playing = exists().where(
            games.c.player == members.c.player, games.c.guild == guild, games.c.played_at >= moment
        )
        unseen = (members.c.guild == guild, members.c.player.in_(among), members.c.played_at < moment, ~playing)
        return {row.player for row in await self._database.rows(select(members.c.player).where(*unseen))}

    async def choose_listing(self, player: int, choice: str, now: int) -> None:
        """Save the `leaderboards` setting, and when it changed.

        A board that closes while a player is off never lists them.
        """
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, player, leaderboards=choice)
            if choice == Leaderboards.OFF:
                await self._go_away(connection, EVERYWHERE, player, now)
            else:
                await connection.execute(_coming_back(EVERYWHERE, player, now))
            await connection.execute(outdating_posts(player=player))

    async def forget(self, player: int, now: int) -> bool:
        """Delete the player's row, which deletes everything else about them too. True if a strike stays."""
        async with self._database.transaction() as connection:
            # The row is locked first, so that two deletions at once leave only one set of nameless rows.
            await connection.execute(select(players.c.id).filter_by(id=player).with_for_update())
            struck = await leave_boards(self._database, connection, player, now)
            await connection.execute(delete(players).filter_by(id=player))
        await self._database.erase_traces()
        return struck

    async def _go_away(self, connection: AsyncConnection, guild: int, player: int, now: int) -> None:
        here = select(players.c.id).where(players.c.id == player, ~exists().where(*_away(guild, player)))
        if await connection.scalar(here):
            absence = self._database.insert(absences).values(player=player, guild=guild, began_at=now)
            key = list(absences.primary_key)
            await connection.execute(absence.on_conflict_do_update(index_elements=key, set_={"ended_at": None}))


def _member(guild: int, player: int) -> tuple[ColumnElement[bool], ...]:
    return members.c.guild == guild, members.c.player == player


def _away(guild: int, player: int) -> tuple[ColumnElement[bool], ...]:
    return absences.c.player == player, absences.c.guild == guild, absences.c.ended_at.is_(None)


def _coming_back(guild: int, player: int, now: int) -> Update:
    return update(absences).where(*_away(guild, player)).values(ended_at=now)
