"""Try my deal: which games are tries at another player's."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import and_, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.records import Game
from bot.store.results import FINISHED
from bot.store.schema import deleted_tries, games, players, tries
from bot.store.servers.entrants import ENTRANT_COLUMNS, Entrant, Scoring, placed, read_entrant
from bot.store.servers.hashes import player_hash

MOST_RIVALS = 5
_link = tries.c
_IS_THE_TRY = and_(_link.player == games.c.player, _link.number == games.c.number)
_ENTRANTS = select(*ENTRANT_COLUMNS).select_from(games.join(players))
_TRIES = _ENTRANTS.join(tries, _IS_THE_TRY)


class GameKey(NamedTuple):
    player: int
    number: int


async def _hash(player: int, original: GameKey) -> str:
    return await player_hash(player, f"tries {original.player} {original.number}")


class Tries:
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
        await transaction.execute(tries.insert().values(row))

    async def entrants(self, original: GameKey) -> list[Entrant]:
        """The original's owner, and then each other player's best try, best first."""
        query = _TRIES.add_columns(FINISHED.label("counts")).where(
            _link.rival == original.player, _link.rival_number == original.number
        )
        rows, finished = await self._database.rows(query.order_by(games.c.number)), []
        made = await self._deleted(original, {row.entrant for row in rows})
        for row in rows:
            made[row.entrant] += 1  # A try without a move counts too, because its review shows how to win.
            if row.counts:
                finished.append(read_entrant(row)._replace(tries=made[row.entrant]))
        best: dict[int, Entrant] = {}
        for _, entrant in placed(finished, Scoring.TRIES):
            best.setdefault(entrant.player, entrant)
        owner = _ENTRANTS.where(games.c.player == original.player, games.c.number == original.number)
        return [*map(read_entrant, await self._database.rows(owner)), *best.values()]

    async def _deleted(self, original: GameKey, among: Collection[int]) -> Counter[int]:
        """How many tries each of these players had made at that deal before deleting their data."""
        query = select(deleted_tries).filter_by(rival=original.player, rival_number=original.number)
        kept = {row.hash: row.tries for row in await self._database.rows(query)} if among else {}
        return Counter({each: kept.get(await _hash(each, original), 0) for each in among} if kept else {})

    async def before_forgetting(self, player: int) -> bool:
        """Keep the player's counts of tries under hashes, or a later try would pass for a first. True if any."""
        deal = (_link.rival, _link.rival_number)
        made = await self._database.rows(select(*deal, func.count()).where(_link.player == player).group_by(*deal))
        for rival, number, count in made:
            original = GameKey(rival, number)
            row = {"rival": rival, "rival_number": number, "hash": await _hash(player, original)}
            total = count + (await self._deleted(original, [player]))[player]
            await self._database.write(self._database.upsert(deleted_tries, "tries"), row | {"tries": total})
        return bool(made)

    async def rivals(self, game: GameKey) -> list[Entrant]:
        """The owner of the deal that this game tried, if any, and then the best tries at this game's own deal."""
        original = await self.original(*game)
        tried = (await self.entrants(original))[:1] if original else []
        return tried + (await self.entrants(game))[1 : MOST_RIVALS + 1]

    async def compared(self, player: int, numbers: Collection[int]) -> set[int]:
        """Which of these games are races or tries, or have a finished try."""
        query = select(_link.number).where(_link.player == player, _link.number.in_(numbers))
        tried = select(_link.rival_number).join(games, _IS_THE_TRY)
        tried = tried.where(_link.rival == player, _link.rival_number.in_(numbers), FINISHED)
        raced = select(games.c.number).where(games.c.player == player, games.c.number.in_(numbers))
        return {row[0] for row in await self._database.rows(query.union(tried, raced.where(games.c.race.is_not(None))))}

    async def untold(self, owner: int) -> int | None:
        """The number of the owner's latest game that has a finished try which they haven't been told about."""
        query = select(_link.rival_number).join(games, _IS_THE_TRY).where(_link.rival == owner, _link.told.is_(None))
        rows = await self._database.rows(query.where(FINISHED).order_by(_link.rival_number.desc()).limit(1))
        return rows[0][0] if rows else None

    async def note_told(self, original: GameKey) -> None:
        ended = select(games.c.number).where(_IS_THE_TRY, FINISHED).correlate(tries).exists()
        untold = (_link.rival == original.player, _link.rival_number == original.number, _link.told.is_(None), ended)
        await self._database.write(update(tries).where(*untold).values(told=True))
