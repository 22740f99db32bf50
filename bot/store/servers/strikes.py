"""Results and members that moderators have struck from a server's boards."""

from sqlalchemy import delete, select

from bot.engine.variants import VARIANTS
from bot.store.database import Database
from bot.store.records import RANKED, Result
from bot.store.schema import games, strikes
from bot.store.servers.boards import BEST_FIRST, WON, Query
from bot.store.servers.points import FINISHED


class Strikes:
    """A `number` is a game's, or WHOLE_MEMBER."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, guild: int, player: int, number: int) -> None:
        insert = self._database.insert(strikes).values(guild=guild, player=player, number=number)
        await self._database.write(insert.on_conflict_do_nothing())

    async def remove(self, guild: int, player: int, number: int) -> None:
        which = (strikes.c.guild == guild, strikes.c.player == player, strikes.c.number == number)
        await self._database.write(delete(strikes).where(*which))

    async def against(self, player: int) -> dict[int, set[int]]:
        """The numbers struck, by server."""
        struck: dict[int, set[int]] = {}
        for row in await self._database.rows(select(strikes).where(strikes.c.player == player)):
            struck.setdefault(row.guild, set()).add(row.number)
        return struck

    async def players(self, guild: int, most: int) -> list[int]:
        """Those with anything struck."""
        query = select(strikes.c.player).distinct().where(strikes.c.guild == guild).order_by(strikes.c.player)
        return [row.player for row in await self._database.rows(query.limit(most))]

    async def struck_results(self, guild: int, player: int, most: int) -> list[Result]:
        query = _RESULTS.where(games.c.player == player, games.c.number.in_(_numbers(guild, player)))
        return list(map(Result._make, await self._database.rows(query.order_by(games.c.number.desc()).limit(most))))

    async def standing_results(self, guild: int, player: int, most: int) -> list[Result]:
        """What the boards are likeliest to show: the best win in each variant, then the latest wins and dailies."""
        query = _RESULTS.where(games.c.player == player, games.c.number.not_in(_numbers(guild, player)))
        queries = [query.where(WON, games.c.variant == variant).order_by(*BEST_FIRST).limit(1) for variant in VARIANTS]
        queries.append(query.where(WON | games.c.day.is_not(None)).order_by(games.c.number.desc()).limit(most))
        found = [Result._make(row) for each in queries for row in await self._database.rows(each)]
        return list(dict.fromkeys(found))[:most]


_RESULTS = select(*games.c[Result._fields]).where(FINISHED, games.c.origin.in_(RANKED), games.c.variant.in_(VARIANTS))


def _numbers(guild: int, player: int) -> Query:
    return select(strikes.c.number).where(strikes.c.guild == guild, strikes.c.player == player)
