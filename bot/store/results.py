"""Queries over games' figures: the raw material of stats, history and leaderboards. None of them reads cards."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import CTE, ColumnElement, Select, and_, func, or_, select

from bot.engine.variants import VARIANTS, Variant
from bot.store.database import Database
from bot.store.records import RANKED, Result, Status
from bot.store.schema import ON_RECORD, games, racers, races
from bot.store.servers import boards
from bot.store.servers.boards import Moment, Query
from bot.store.servers.challenges import Challenges, GameKey
from bot.store.servers.dailies import Dailies
from bot.store.servers.points import FINISHED
from bot.store.streaks import streaks_of

_FIGURES = select(*games.c[Result._fields]).where(games.c.variant.in_(VARIANTS), ON_RECORD)
_BEGUN = games.c.played_at.is_not(None)
_RANKED = games.c.origin.in_(RANKED)
_FIRST_LOOK = 100  # games; few streaks are longer
_NEWEST_FIRST = (games.c.ended_at.desc(), games.c.number.desc())
_WON = games.c.status == Status.WON


class PastGame(NamedTuple):
    result: Result
    code: str | None
    cards: str
    sealed_until: int | None


class Standing(NamedTuple):
    place: int
    result: Result
    points: int = 0  # on a day's board
    card_moves: int | None = None


class Standings(NamedTuple):
    page: list[Standing]
    own: Standing | None
    players: int


class LeaguePlace(NamedTuple):
    place: int  # shared by those who are level
    player: int
    points: int


class League(NamedTuple):
    page: list[LeaguePlace]
    own: LeaguePlace | None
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

    async def races(self, player: int) -> dict[int, bool]:
        """By game number, whether the player won that race, which most cards home can also do."""
        seated = (racers.c.race == games.c.race, racers.c.player == player, races.c.id == games.c.race)
        query = select(games.c.number, races.c.winner == racers.c.seat).where(games.c.player == player, *seated)
        return {number: bool(won) for number, won in await self._database.rows(query)}

    async def past_count(self, player: int) -> int:
        return int((await self._database.rows(select(func.count()).where(_past_of(player))))[0][0])

    async def rivals(self, player: int, number: int, most: int) -> list[Result]:
        """The game whose deal this one tried, then the best finished tries of this one's."""
        challenges = Challenges(self._database)
        original = await challenges.original(player, number)
        tried = (await challenges.entrants(original))[:1] if original else []
        tries = (await challenges.entrants(GameKey(player, number)))[1 : most + 1]
        return [each.result for each in tried + tries if each.result]

    async def daily_standings(
        self, guild: int, variant: Variant, day: date, asker: int, places: range, seen_since: int = 0
    ) -> Standings:
        """By points. Every board leaves out members who haven't been in the server since `seen_since`."""
        par = await Dailies(self._database).par(variant, day)
        return await self._standings(boards.one_day(guild, variant, day, par, seen_since), asker, places)

    async def win_standings(
        self,
        guild: int,
        variant: Variant,
        since: Moment | None,
        asker: int,
        places: range,
        until: Moment | None = None,
        seen_since: int = 0,
    ) -> Standings:
        return await self._standings(boards.best_wins(guild, variant, since, until, seen_since), asker, places)

    async def league(
        self, guild: int, variant: Variant, first: date, last: date, asker: int, places: range, seen_since: int = 0
    ) -> League:
        pars = await Dailies(self._database).pars(variant, first, last)
        board = boards.league(guild, variant, pars, seen_since).cte("board")
        ahead = board.alias("ahead")
        rank = select(func.count() + 1).where(ahead.c.points > board.c.points).scalar_subquery()
        rows = await self._database.rows(_page_of(board, asker, places).add_columns(rank.label("rank")))
        found = {row.place: LeaguePlace(row.rank, row.player, row.points) for row in rows}
        own = next((each for each in found.values() if each.player == asker), None)
        return League([each for place, each in found.items() if place in places], own, rows[0].total if rows else 0)

    async def _standings(self, entries: Query, asker: int, places: range) -> Standings:
        page = _page_of(entries.cte("board"), asker, places).offset(0).subquery()
        query = select(page.c.place, page.c.points, games.c.card_moves, page.c.total, *games.c[Result._fields])
        query = query.where(games.c.player == page.c.player, games.c.number == page.c.number)
        rows = await self._database.rows(query.order_by(page.c.place))
        standings = [Standing(row.place, Result._make(row[4:]), row.points, row.card_moves) for row in rows]
        own = next((standing for standing in standings if standing.result.player == asker), None)
        return Standings([each for each in standings if each.place in places], own, rows[0].total if rows else 0)


def _page_of(board: CTE, asker: int, places: range) -> Query:
    """The leader's row is always fetched, to carry the total for a page past the end."""
    total = select(func.count()).select_from(board.alias("everyone")).scalar_subquery()
    shown = or_(board.c.place.between(places[0], places[-1]), board.c.player == asker, board.c.place == 1)
    return select(board, total.label("total")).where(shown).order_by(board.c.place)


def _past_of(player: int) -> ColumnElement[bool]:
    return and_(games.c.player == player, FINISHED, ON_RECORD)
