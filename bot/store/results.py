"""Queries over games' figures: the raw material of stats and history. None of them reads cards."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, and_, func, select

from bot.engine.variants import VARIANTS, Variant
from bot.store.database import Database
from bot.store.records import LOSSES, RANKED, Result, Status
from bot.store.schema import ON_RECORD, games, racers, races
from bot.store.servers.races import RaceOutcome, outcome_for, winning_seats
from bot.store.streaks import streaks_of

_FIGURES = select(*games.c[Result._fields]).where(games.c.variant.in_(VARIANTS), ON_RECORD)
_BEGUN = games.c.played_at.is_not(None)
FINISHED = and_(games.c.status.in_((Status.WON, *LOSSES)), _BEGUN)
_RANKED = games.c.mode.in_(RANKED)
_FIRST_LOOK = 100  # games to read at first; few streaks are longer
_NEWEST_FIRST = (games.c.ended_at.desc(), games.c.number.desc())
_WON = games.c.status == Status.WON


class PastGame(NamedTuple):
    result: Result
    code: str | None
    cards: str
    sealed_until: int | None


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _results(self, query: Select[*tuple[Any, ...]]) -> list[Result]:
        return list(map(Result._make, await self._database.rows(query)))

    async def begun(self, player: int) -> list[Result]:
        """Every game in which the player made a move, in the order they ended; unfinished ones last."""
        query = _FIGURES.where(games.c.player == player, _BEGUN, games.c.status != Status.DAMAGED)
        return await self._results(query.order_by(games.c.ended_at.nulls_last(), games.c.number))

    async def outcomes(self, player: int, variant: Variant | None) -> Sequence[Row[str, date | None]]:
        """The status and the day of each finished ranked game, oldest first. It is far quicker than `begun`."""
        played = games.c.variant.in_([variant.id] if variant else VARIANTS)
        query = select(games.c.status, games.c.day).where(_past_of(player), _RANKED, played)
        return await self._database.rows(query.order_by(games.c.ended_at, games.c.number))

    async def unfinished(self, player: int) -> list[Result]:
        """The player's unfinished games, the one seen last first."""
        rows = await self._database.rows(
            _FIGURES.add_columns(games.c.recency).where(games.c.player == player, games.c.slot.is_not(None))
        )
        return [Result._make(row[:-1]) for row in sorted(rows, key=lambda row: -(row.recency or 0))]

    async def stopped(self, player: int, mode: str) -> list[Result]:
        """The games of that mode whose deadline stopped them, newest first."""
        query = _FIGURES.where(games.c.player == player, games.c.mode == mode, games.c.status == Status.STOPPED)
        return await self._results(query.order_by(games.c.number.desc()))

    async def win_streak(self, player: int) -> int:
        """Wins since the last loss, over every variant."""
        query = select(games.c.status).where(_past_of(player), _RANKED).order_by(*_NEWEST_FIRST)
        latest = _FIRST_LOOK
        while True:
            rows = await self._database.rows(query.limit(latest))
            streak = streaks_of(row.status == Status.WON for row in reversed(rows)).current
            if streak < latest:
                return streak
            latest *= 10

    async def variants_played(self, player: int) -> set[str]:
        query = select(games.c.variant).filter_by(player=player).where(ON_RECORD).distinct()
        return {row.variant for row in await self._database.rows(query)}

    async def days_won(self, player: int) -> set[date]:
        """The days on which the player won a daily before it closed."""
        query = select(games.c.day).where(games.c.player == player, games.c.points.is_not(None), _WON)
        return {row.day for row in await self._database.rows(query)}

    async def dailies(self, player: int, variant: Variant, first: date, last: date) -> list[Result]:
        """The begun games on the dailies from `first` to `last`, whether played on their day or later."""
        in_time = func.coalesce(games.c.day, games.c.past_day).between(first, last)
        theirs = (games.c.player == player, games.c.variant == variant.id, games.c.status != Status.DAMAGED)
        return await self._results(_FIGURES.where(*theirs, _BEGUN, in_time))

    async def finished_a_daily(self, player: int, day: date) -> bool:
        """Whether the player's attempt at any of that day's deals is over."""
        attempts = select(games.c.number).filter_by(player=player, day=day).where(games.c.variant.in_(VARIANTS))
        return bool(await self._database.rows(attempts.where(games.c.ended_at.is_not(None))))

    async def past(self, player: int, skip: int, count: int) -> list[PastGame]:
        """A page of finished games, newest first."""
        query = _FIGURES.add_columns(games.c.code, games.c.cards, games.c.sealed_until).where(_past_of(player))
        rows = await self._database.rows(query.order_by(*_NEWEST_FIRST).offset(skip).limit(count))
        return [PastGame(Result._make(row[:-3]), *row[-3:]) for row in rows]

    async def races(self, player: int, *, only_challenges: bool = False) -> dict[int, RaceOutcome]:
        """How each of the player's races and challenges went, by the number of their game in it."""
        seated = (racers.c.race == games.c.race, racers.c.player == player, races.c.id == games.c.race)
        query = select(games.c.number, racers.c.seat, races.c.winner, races.c.tied).where(games.c.player == player)
        query = query.where(races.c.is_challenge) if only_challenges else query
        # A challenge that is still open, or that lapsed, is no loss.
        rows = await self._database.rows(query.where(*seated, ~races.c.is_challenge | races.c.winner.is_not(None)))
        return {row.number: outcome_for(row.seat, winning_seats(row.winner, row.tied)) for row in rows}

    async def past_count(self, player: int) -> int:
        return int((await self._database.rows(select(func.count()).where(_past_of(player))))[0][0])


def _past_of(player: int) -> ColumnElement[bool]:
    return and_(games.c.player == player, FINISHED, ON_RECORD)
