"""Results and members that moderators have struck from a server's boards.

A member's strike outlasts their data as a hash, and becomes a strike again when they next play in that server.
"""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.variants import VARIANTS
from bot.store.database import Database
from bot.store.records import RANKED, Result
from bot.store.results import FINISHED
from bot.store.schema import games, nameless_rows, strike_hashes, strikes
from bot.store.servers.boards import WHOLE_MEMBER, WON, Query, merit
from bot.store.servers.hashes import player_hash
from bot.store.servers.periods import Leaderboard
from bot.store.servers.posts import outdating_posts


class Strikes:
    """A `number` is a game's, or WHOLE_MEMBER."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, guild: int, player: int, number: int) -> None:
        insert = self._database.insert(strikes).values(guild=guild, player=player, number=number)
        async with self._database.transaction() as connection:
            await connection.execute(insert.on_conflict_do_nothing())
            await connection.execute(outdating_posts(guild=guild))

    async def remove(self, guild: int, player: int, number: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(delete(strikes).filter_by(guild=guild, player=player, number=number))
            if number == WHOLE_MEMBER and (found := await _hash_against(connection, guild, player)):
                await connection.execute(delete(strike_hashes).filter_by(guild=guild, hash=found))
            await connection.execute(outdating_posts(guild=guild))

    async def set_nameless(self, guild: int, row_id: int, *, struck: bool) -> Leaderboard | None:
        """Strike a nameless row, or put it back. Returns its board, or None if the server has no such row."""
        key = {"guild": guild, "hash": str(row_id)}
        async with self._database.transaction() as connection:
            if not (row := (await connection.execute(select(nameless_rows).filter_by(guild=guild, id=row_id))).first()):
                return None
            adding = self._database.insert(strike_hashes).values(key).on_conflict_do_nothing()
            await connection.execute(adding if struck else delete(strike_hashes).filter_by(**key))
            await connection.execute(outdating_posts(guild=guild))
        return Leaderboard(guild, row.period, VARIANTS[row.variant], row.day)

    async def in_server(self, guild: int, player: int) -> set[int]:
        """The numbers of the player's games that are struck in that server, and WHOLE_MEMBER if the player is."""
        async with self._database.snapshot() as connection:
            numbers = set(await connection.scalars(_numbers(guild, player)))
            return numbers | {WHOLE_MEMBER} if await _hash_against(connection, guild, player) else numbers

    async def players(self, guild: int, most: int) -> list[int]:
        """The players who have anything struck in that server."""
        query = select(strikes.c.player).distinct().where(strikes.c.guild == guild).order_by(strikes.c.player)
        return [row.player for row in await self._database.rows(query.limit(most))]

    async def struck_results(self, guild: int, player: int, most: int | None = None) -> list[Result]:
        query = _RESULTS.where(games.c.player == player, games.c.number.in_(_numbers(guild, player)))
        return list(map(Result._make, await self._database.rows(query.order_by(games.c.number.desc()).limit(most))))

    async def standing_results(self, guild: int, player: int, most: int) -> list[Result]:
        """What the boards are likeliest to show: the best win in each variant, then the latest wins and dailies."""
        query = _RESULTS.where(games.c.player == player, games.c.number.not_in(_numbers(guild, player)))
        best = query.where(WON).order_by(*merit(games, "all")).limit(1)
        queries = [best.where(games.c.variant == variant) for variant in VARIANTS]
        queries.append(query.where(WON | games.c.day.is_not(None)).order_by(games.c.number.desc()).limit(most))
        found = [Result._make(row) for each in queries for row in await self._database.rows(each)]
        return list(dict.fromkeys(found))[:most]


async def strike_hash(guild: int, player: int) -> str:
    return await player_hash(player, f"struck in {guild}")


async def renew_strike(database: Database, connection: AsyncConnection, guild: int, player: int) -> None:
    """If a new member was struck here before they deleted their data, strike them again."""
    if found := await _hash_against(connection, guild, player):
        await connection.execute(delete(strike_hashes).filter_by(guild=guild, hash=found))
        strike = database.insert(strikes).values(guild=guild, player=player, number=WHOLE_MEMBER)
        await connection.execute(strike.on_conflict_do_nothing())


async def _hash_against(connection: AsyncConnection, guild: int, player: int) -> str | None:
    hashes = set(await connection.scalars(select(strike_hashes.c.hash).filter_by(guild=guild)))
    return found if hashes and (found := await strike_hash(guild, player)) in hashes else None


_RESULTS = select(*games.c[Result._fields]).where(FINISHED, games.c.mode.in_(RANKED), games.c.variant.in_(VARIANTS))


def _numbers(guild: int, player: int) -> Query:
    return select(strikes.c.number).where(strikes.c.guild == guild, strikes.c.player == player)
