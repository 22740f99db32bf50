"""Races and challenges. Every change first locks the row, so that all processes agree on who is in and who won."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import ScalarSelect, Update, and_, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.days import DAY_MS
from bot.engine.cards import read_cards, write_cards
from bot.engine.deals import Deal
from bot.engine.variants import VARIANTS
from bot.preferences import Names
from bot.store.database import Database
from bot.store.live_messages import LiveMessages
from bot.store.players import add_player
from bot.store.records import Game, Status
from bot.store.schema import games, players, racers, races
from bot.store.servers.entrants import ENTRANT_COLUMNS, Entrant, Scoring, placed, read_entrant

FEWEST_RACERS, MOST_RACERS = 2, 8
MINUTE_MS = 60_000
CHALLENGER, OPPONENT = 1, 2  # the seats in a challenge

_ITS_GAME = and_(games.c.race == racers.c.race, games.c.player == racers.c.player)
_RACERS = (
    select(*ENTRANT_COLUMNS, racers.c.seat)
    .select_from(racers.join(players).outerjoin(games, and_(_ITS_GAME, games.c.status != Status.DAMAGED)))
    .order_by(racers.c.seat)
)


class RaceOutcome(Enum):
    WON = auto()
    TIED = auto()
    LOST = auto()


class Unsettled(NamedTuple):
    """A challenge from the last day that has no result. A player who has deleted their data is None."""

    id: int
    challenger: int | None
    opponent: int | None
    deadline: int
    is_open: bool  # False once it is declined or withdrawn


class HeadToHead(NamedTuple):
    won: int
    tied: int
    lost: int


@dataclass(frozen=True, slots=True)
class Race:
    id: int
    guild: int | None
    locale: str
    minutes: int
    started_at: int | None
    deadline: int
    ended_at: int | None
    by_count: bool | None  # the runner-up had as many cards home
    channel: int | None
    message: int | None
    shown: int | None
    due: int | None
    is_challenge: bool
    called_off_by: int | None  # a seat
    announced: bool | None
    winners: tuple[int, ...]  # seats; several if they were level
    deal: Deal
    racers: list[Entrant]  # by seat

    @property
    def open(self) -> bool:
        return self.started_at is None and self.ended_at is None

    @property
    def running(self) -> bool:
        return self.started_at is not None and self.ended_at is None

    @property
    def scoring(self) -> Scoring:
        return Scoring.CHALLENGE if self.is_challenge else Scoring.RACE

    def racer(self, player: int) -> Entrant | None:
        return next((each for each in self.racers if each.player == player), None)

    def decided(self, now: int) -> bool:
        finished = [each.result for each in self.racers if each.result and each.result.status != Status.PLAYING]
        if now >= self.deadline or len(finished) == len(self.racers):
            return True
        if self.is_challenge:  # If the other player has deleted their data, only a game under way is waited for.
            return len(self.racers) == 1 and not self.racers[0].result
        return any(each.won for each in finished)


class Races:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.messages = LiveMessages(database, races)

    async def create(
        self, maker: int, names: Names | None, deal: Deal, minutes: int, guild: int | None, locale: str, deadline: int
    ) -> int:
        async with self._database.transaction() as connection:
            race = await _add(connection, deal, deadline, minutes=minutes, guild=guild, locale=locale)
            await self._seat(connection, race, maker, names, 1)
        return race

    @asynccontextmanager
    async def challenging(
        self, challenger: int, names: Names | None, opponent: int, now: int
    ) -> AsyncIterator[tuple[AsyncConnection, list[Unsettled]]]:
        """A transaction in which neither player can get another challenge, with the ones that they have already."""
        async with self._database.transaction() as connection:
            for player in sorted((challenger, opponent)):  # in one order, so that two of these can't deadlock
                named = {"name": names.account} if names and player == challenger else {}
                await add_player(self._database, connection, player, **named)
                await connection.execute(select(players.c.id).filter_by(id=player).with_for_update(key_share=True))
            theirs = races.c.id.in_(select(racers.c.race).where(racers.c.player.in_((challenger, opponent))))
            query = select(
                races.c.id, *map(_seated, (CHALLENGER, OPPONENT)), races.c.deadline, races.c.ended_at.is_(None)
            )
            unsettled = query.where(theirs, races.c.is_challenge, races.c.winner.is_(None), races.c.deadline > now)
            yield connection, [Unsettled._make(row) for row in await connection.execute(unsettled)]

    async def add_challenge(
        self,
        transaction: AsyncConnection,
        challenger: int,
        opponent: int,
        deal: Deal,
        guild: int | None,
        locale: str,
        now: int,
    ) -> int:
        terms = {"minutes": DAY_MS // MINUTE_MS, "started_at": now, "is_challenge": True}
        race = await _add(transaction, deal, now + DAY_MS, guild=guild, locale=locale, **terms)
        for seat, player in ((CHALLENGER, challenger), (OPPONENT, opponent)):
            await self._seat(transaction, race, player, None, seat)
        return race

    async def call_off(self, number: int, seat: int, now: int) -> bool:
        """End a challenge with no result. False once the opponent has started, or the player in that seat has."""
        async with self._locked(number) as (connection, race):
            if not race or not race.running or any(it.result for it in race.racers if it.seat in (seat, OPPONENT)):
                return False
            await connection.execute(_changing(number).values(called_off_by=seat))
            await _end(connection, race, now)
            return True

    async def head_to_head(self, player: int, other: int, until: int) -> HeadToHead:
        """How the player has done in the challenges between these two that had a result by that time."""
        against = races.c.id.in_(select(racers.c.race).where(racers.c.player == other).correlate(None))
        query = select(racers.c.seat, races.c.winner, races.c.tied).join(races).where(racers.c.player == player)
        decided = query.where(against, races.c.is_challenge, races.c.winner.is_not(None), races.c.ended_at <= until)
        rows = await self._database.rows(decided)
        outcomes = [outcome_for(row.seat, winning_seats(row.winner, row.tied)) for row in rows]
        return HeadToHead(*map(outcomes.count, (RaceOutcome.WON, RaceOutcome.TIED, RaceOutcome.LOST)))

    async def load(self, number: int, now: int) -> Race | None:
        """The race as it stands now. If it has been decided but not yet ended, this ends it first."""
        if number >= 2**63:
            return None
        async with self._database.snapshot() as connection:
            race = await _read(connection, number)
        if not race or not (race.decided(now) if race.ended_at is None else _has_running_games(race)):
            return race
        async with self._locked(number) as (connection, race):
            if race and (race.ended_at is not None or race.decided(now)):
                await _end(connection, race, now)
            return await _read(connection, number)

    async def of(self, game: Game, now: int) -> Race | None:
        """The race that a game was played in, if any."""
        return await self.load(game.race, now) if game.race else None

    async def lock(self, transaction: AsyncConnection, number: int) -> None:
        """Whatever may end a race locks it before any of its games, so that two such transactions can't deadlock."""
        await transaction.execute(select(races.c.id).where(races.c.id == number).with_for_update())

    async def joined_by(self, player: int) -> list[int]:
        """The player's races that were waiting or running when last saved. Loading one may still end it."""
        query = select(races.c.id).join(racers).where(racers.c.player == player, races.c.ended_at.is_(None))
        return [row.id for row in await self._database.rows(query)]

    async def settle(self, transaction: AsyncConnection, number: int, now: int) -> None:
        """End the race if the game that is being saved has decided it."""
        if (race := await _read(transaction, number)) and race.running and race.decided(now):
            await _end(transaction, race, now)
        elif race and race.is_challenge:  # Its message says who has finished, and nothing else would refresh it.
            await transaction.execute(_changing(number).values(due=now))

    async def join(self, number: int, player: int, names: Names | None) -> None:
        """Does nothing unless there is room."""
        async with self._locked(number) as (connection, race):
            if race and race.open and len(race.racers) < MOST_RACERS and not race.racer(player):
                seat = max((each.seat for each in race.racers), default=0) + 1
                await self._seat(connection, number, player, names, seat)

    async def leave(self, number: int, player: int) -> None:
        async with self._locked(number) as (connection, race):
            if race and race.open:
                await connection.execute(delete(racers).where(racers.c.race == number, racers.c.player == player))

    async def start(self, number: int, now: int) -> None:
        """Does nothing unless enough have joined."""
        async with self._locked(number) as (connection, race):
            if race and race.open and len(race.racers) >= FEWEST_RACERS:
                deadline = now + race.minutes * MINUTE_MS
                await connection.execute(_changing(number).values(started_at=now, deadline=deadline, due=now))

    async def waiting_for(self, player: int, now: int) -> int | None:
        """A race that they have joined and that hasn't started."""
        joined = select(races.c.id).join(racers).where(racers.c.player == player, races.c.started_at.is_(None))
        rows = await self._database.rows(joined.where(races.c.ended_at.is_(None), races.c.deadline > now))
        return rows[0].id if rows else None

    async def before_forgetting(self, player: int, now: int) -> None:
        """Have the messages of the player's recent races written again in a second, once their name is gone."""
        theirs = races.c.id.in_(select(racers.c.race).where(racers.c.player == player))
        recent = races.c.deadline > now - DAY_MS
        await self._database.write(update(races).where(theirs, recent).values(due=now + 1000))

    async def note_announced(self, number: int, announced: bool, **message: int) -> None:
        await self._database.write(_changing(number).values(announced=announced, **message))

    async def drop_spent(self, before: int) -> None:
        """Delete old races that never started, or whose players have all deleted their data."""
        empty = ~exists().where(racers.c.race == races.c.id)
        spent = (races.c.deadline < before, races.c.started_at.is_(None) | empty)
        if await self._database.rows(select(races.c.id).where(*spent).limit(1)):
            await self._database.write(delete(races).where(*spent))

    @asynccontextmanager
    async def _locked(self, number: int) -> AsyncIterator[tuple[AsyncConnection, Race | None]]:
        async with self._database.transaction() as connection:
            await self.lock(connection, number)
            yield connection, await _read(connection, number)

    async def _seat(self, connection: AsyncConnection, race: int, player: int, names: Names | None, seat: int) -> None:
        await add_player(self._database, connection, player, **({"name": names.account} if names else {}))
        await connection.execute(racers.insert().values(race=race, player=player, seat=seat))


def winning_seats(winner: int | None, tied: str | None) -> tuple[int, ...]:
    return (winner, *map(int, (tied or "").split())) if winner else ()


def outcome_for(seat: int, winners: tuple[int, ...]) -> RaceOutcome:
    if seat not in winners:
        return RaceOutcome.LOST
    return RaceOutcome.WON if len(winners) == 1 else RaceOutcome.TIED


async def _add(connection: AsyncConnection, deal: Deal, deadline: int, **values: Any) -> int:
    race = 1 + secrets.randbelow(2**53)
    cards = {"variant": deal.variant.id, "code": deal.code, "cards": write_cards(deal.deck)}
    await connection.execute(races.insert().values(id=race, deadline=deadline, due=deadline, **cards, **values))
    return race


def _seated(seat: int) -> ScalarSelect[Any]:
    return select(racers.c.player).where(racers.c.race == races.c.id, racers.c.seat == seat).scalar_subquery()


def _changing(number: int) -> Update:
    return update(races).where(races.c.id == number)


def _has_running_games(race: Race) -> bool:
    """An ended race has a running game only if a table was being opened just as the race ended."""
    return any(each.result and each.result.status == Status.PLAYING for each in race.racers)


async def _read(connection: AsyncConnection, number: int) -> Race | None:
    row = (await connection.execute(select(races).where(races.c.id == number))).first()
    if not row:
        return None
    values = row._asdict()
    deal = Deal(VARIANTS[values.pop("variant")], read_cards(values.pop("cards")), values.pop("code"))
    values["winners"] = winning_seats(values.pop("winner"), values.pop("tied"))
    seated = await connection.execute(_RACERS.where(racers.c.race == number))
    return Race(**values, deal=deal, racers=[read_entrant(each)._replace(seat=each.seat) for each in seated])


async def _end(connection: AsyncConnection, race: Race, now: int) -> None:
    """Stop every game, end the deal's secrecy, and save the winners."""
    ended_at, theirs = race.ended_at or min(now, race.deadline), games.c.race == race.id
    stopped = {"status": Status.STOPPED, "slot": None, "ended_at": ended_at, "version": games.c.version + 1}
    await connection.execute(update(games).where(theirs, games.c.status == Status.PLAYING).values(stopped))
    await connection.execute(update(games).where(theirs).values(sealed_until=ended_at))
    # Read again, since a last move may have been saved before its game was stopped.
    if race.ended_at is None and (final := await _read(connection, race.id)):
        await connection.execute(_changing(race.id).values(ended_at=ended_at, due=ended_at, **_verdict(final)))


def _was_taken_up(challenge: Race) -> bool:
    """A challenge has a result only if the opponent opened their table. A challenger who never did so loses."""
    return not challenge.called_off_by and [each.result is not None for each in challenge.racers[1:]] == [True]


def _verdict(race: Race) -> dict[str, int | str]:
    ranked = placed(race.racers, race.scoring)
    begun = [(place, each.seat, each.result) for place, each in ranked if each.result and each.begun]
    if not begun or (race.is_challenge and not _was_taken_up(race)):
        return {}
    (_, winner, best), *others = begun
    tied = " ".join(str(seat) for place, seat, _ in others if place == 1)
    return {"winner": winner, "tied": tied, "by_count": any(each.home == best.home for _, _, each in others)}
