"""Try my deal: which games are tries at another player's."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import and_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.records import Game
from bot.store.results import FINISHED
from bot.store.schema import challenges, games, players
from bot.store.servers.entrants import ENTRANT_COLUMNS, Entrant, placed, read_entrant

MOST_RIVALS = 5
_link = challenges.c
_IS_THE_TRY = and_(_link.player == games.c.player, _link.number == games.c.number)
_ENTRANTS = select(*ENTRANT_COLUMNS).select_from(games.join(players))
_TRIES = _ENTRANTS.join(challenges, _IS_THE_TRY)


class GameKey(NamedTuple):
    player: int
    number: int


class Challenges:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def original(self, player: int, number: int) -> GameKey | None:
        """The game whose deal this game is a try at, if any."""
        query = select(_link.rival, _link.rival_number).where(_link.player == player, _link.number == number)
        rows = await self._database.rows(query)
        return GameKey(*rows[0]) if rows else None

    async def link(self, original: GameKey, transaction: AsyncConnection, game: Game) -> None:
        """Save that a new game is a try at the deal of the original."""
        row = {"player": game.player, "number": game.number, "rival": original.player, "rival_number": original.number}
        await transaction.execute(challenges.insert().values(row))

    async def entrants(self, original: GameKey) -> list[Entrant]:
        """The original's owner, and then each other player's best try, best first."""
        tries = _TRIES.add_columns(FINISHED.label("counts")).where(
            _link.rival == original.player, _link.rival_number == original.number
        )
        made: Counter[int] = Counter()
        finished = []
        for row in await self._database.rows(tries.order_by(games.c.number)):
            made[row.entrant] += 1  # A try without a move counts too, because its review shows how to win.
            if row.counts:
                finished.append(read_entrant(row)._replace(tries=made[row.entrant]))
        best: dict[int, Entrant] = {}
        for _, entrant in placed(finished):
            best.setdefault(entrant.player, entrant)
        owner = _ENTRANTS.where(games.c.player == original.player, games.c.number == original.number)
        return [*map(read_entrant, await self._database.rows(owner)), *best.values()]

    async def rivals(self, game: GameKey) -> list[Entrant]:
        """The owner of the deal that this game tried, if any, and then the best tries at this game's own deal."""
        original = await self.original(*game)
        tried = (await self.entrants(original))[:1] if original else []
        return tried + (await self.entrants(game))[1 : MOST_RIVALS + 1]

    async def compared(self, player: int, numbers: Collection[int]) -> set[int]:
        """Which of these games are races or tries, or have a finished try."""
        tries = select(_link.number).where(_link.player == player, _link.number.in_(numbers))
        tried = select(_link.rival_number).join(games, _IS_THE_TRY)
        tried = tried.where(_link.rival == player, _link.rival_number.in_(numbers), FINISHED)
        raced = select(games.c.number).where(games.c.player == player, games.c.number.in_(numbers))
        return {row[0] for row in await self._database.rows(tries.union(tried, raced.where(games.c.race.is_not(None))))}

    async def untold(self, owner: int) -> int | None:
        """The number of the owner's latest game that has a finished try which they haven't been told about."""
        query = select(_link.rival_number).join(games, _IS_THE_TRY).where(_link.rival == owner, _link.told.is_(None))
        rows = await self._database.rows(query.where(FINISHED).order_by(_link.rival_number.desc()).limit(1))
        return rows[0][0] if rows else None

    async def note_told(self, original: GameKey) -> None:
        ended = select(games.c.number).where(_IS_THE_TRY, FINISHED).correlate(challenges).exists()
        untold = (_link.rival == original.player, _link.rival_number == original.number, _link.told.is_(None), ended)
        await self._database.write(update(challenges).where(*untold).values(told=True))
