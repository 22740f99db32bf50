"""Queries over games' figures: the raw material of stats, history and leaderboards. None of them reads cards."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, case, func, or_, select

from bot.engine.variants import VARIANTS, Variant
from bot.store.database import Database
from bot.store.records import LOSSES, RANKED, Result, Status
from bot.store.schema import challenges, games, members, players
from bot.store.streaks import streaks_of

_FIGURES = select(*games.c[Result._fields]).where(games.c.variant.in_(VARIANTS))
_FINISHED = games.c.status.in_((Status.WON, *LOSSES))
_BEGUN = games.c.played_at.is_not(None)
_RANKED = games.c.origin.in_(RANKED)
_FIRST_LOOK = 100  # games; few streaks are longer
_NEWEST_FIRST = (games.c.ended_at.desc(), games.c.number.desc())
_WON = games.c.status == Status.WON
# Wins before losses, and losses by cards home; then unaided first, fewer moves, less time, and who got there first.
_BEST_FIRST = (
    games.c.home.desc(),
    case((or_(games.c.used_undo, games.c.used_solver), 1), else_=0),
    games.c.moves,
    games.c.active_ms,
    games.c.ended_at,
    games.c.player,
)


class PastGame(NamedTuple):
    result: Result
    code: str | None
    cards: str
    sealed_until: int | None


class Standing(NamedTuple):
    place: int
    result: Result


class Standings(NamedTuple):
    page: list[Standing]
    own: Standing | None
    players: int


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _results(self, query: Select[*tuple[Any, ...]]) -> list[Result]:
        return list(map(Result._make, await self._database.rows(query)))

    async def begun(self, player: int) -> list[Result]:
        """Every game in which the player made a move, in the order they ended; unfinished ones last."""
        query = _FIGURES.where(games.c.player == player, _BEGUN, games.c.status != Status.DAMAGED)
        return await self._results(query.order_by(games.c.ended_at.nulls_last(), games.c.number))

    async def unfinished(self, player: int) -> list[Result]:
        """The last one seen first."""
        rows = await self._database.rows(
            _FIGURES.add_columns(games.c.recency).where(games.c.player == player, games.c.slot.is_not(None))
        )
        return [Result._make(row[:-1]) for row in sorted(rows, key=lambda row: -(row.recency or 0))]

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

    async def days_won(self, player: int) -> set[date]:
        query = select(games.c.day).where(games.c.player == player, games.c.day.is_not(None), _WON)
        return {row.day for row in await self._database.rows(query)}

    async def past(self, player: int, skip: int, count: int) -> list[PastGame]:
        """A page of finished games, newest first."""
        query = _FIGURES.add_columns(games.c.code, games.c.cards, games.c.sealed_until).where(_past_of(player))
        rows = await self._database.rows(query.order_by(*_NEWEST_FIRST).offset(skip).limit(count))
        return [PastGame(Result._make(row[:-3]), *row[-3:]) for row in rows]

    async def past_count(self, player: int) -> int:
        return int((await self._database.rows(select(func.count()).where(_past_of(player))))[0][0])

    async def rivals(self, player: int, number: int, most: int) -> list[Result]:
        """The game whose deal this one tried, then the best finished tries of this one's."""
        link = challenges.c
        tried = _FIGURES.join(challenges, and_(link.rival == games.c.player, link.rival_number == games.c.number))
        tries = _FIGURES.join(challenges, and_(link.player == games.c.player, link.number == games.c.number))
        tries = tries.where(link.rival == player, link.rival_number == number, _FINISHED, _BEGUN)
        first = await self._results(tried.where(link.player == player, link.number == number))
        return first + await self._results(tries.order_by(*_BEST_FIRST).limit(most))

    async def daily_standings(self, guild: int, variant: Variant, day: date, asker: int, places: range) -> Standings:
        return await self._standings(guild, variant, and_(games.c.day == day, _FINISHED, _BEGUN), asker, places)

    async def win_standings(
        self, guild: int, variant: Variant, since: tuple[date, int] | None, asker: int, places: range
    ) -> Standings:
        """Each player's best win. `since` is a day and its first millisecond: a daily counts for the day it began."""
        wanted = and_(_WON, _RANKED)
        if since:
            # As an OR, SQLite would leave the player's index for those on the dates.
            wanted &= case((games.c.day.is_(None), games.c.ended_at >= since[1]), else_=games.c.day >= since[0])
        return await self._standings(guild, variant, wanted, asker, places)

    async def _standings(
        self, guild: int, variant: Variant, wanted: ColumnElement[bool], asker: int, places: range
    ) -> Standings:
        listed = select(members.c.player).join(players).where(members.c.guild == guild)
        listed = listed.where(players.c.leaderboards.is_distinct_from("off"))
        entries = (
            select(
                *games.c[Result._fields],
                func.row_number().over(partition_by=games.c.player, order_by=_BEST_FIRST).label("own_place"),
                func.row_number().over(order_by=_BEST_FIRST).label("merit"),
            )
            .where(games.c.player.in_(listed), games.c.variant == variant.id, wanted)
            .subquery()
        )
        place, total = func.row_number().over(order_by=entries.c.merit), func.count().over()
        best = select(place.label("place"), total.label("total"), *entries.c[Result._fields])
        board = best.where(entries.c.own_place == 1).subquery()
        # The leader's row is always fetched, to carry the total for a page past the end.
        shown = or_(board.c.place.between(places[0], places[-1]), board.c.player == asker, board.c.place == 1)
        rows = await self._database.rows(select(board).where(shown).order_by(board.c.place))
        standings = [Standing(row.place, Result._make(row[2:])) for row in rows]
        own = next((standing for standing in standings if standing.result.player == asker), None)
        return Standings([each for each in standings if each.place in places], own, rows[0].total if rows else 0)


def _past_of(player: int) -> ColumnElement[bool]:
    return and_(games.c.player == player, _FINISHED, _BEGUN)
