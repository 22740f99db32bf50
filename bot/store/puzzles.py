"""Puzzles' ratings, players' ratings, and each player's attempts. A puzzle itself is only an id and a text here."""

from collections.abc import Collection, Mapping
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, Update, bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.glicko import Rating, after_try, untried
from bot.store.database import Database
from bot.store.players import add_player
from bot.store.schema import puzzle_attempts as attempts
from bot.store.schema import puzzle_ratings as ratings
from bot.store.schema import puzzles

DAILY_TRIES = 3
COMES_BACK_MS = 3 * 86_400_000  # a mistake, after its review and after each miss


class Kind(StrEnum):
    RATED = "rated"
    DAILY = "daily"
    MISTAKE = "mistake"  # the player's own, from a review


class Attempt(NamedTuple):
    """What a player has done with one puzzle."""

    puzzle: str
    kind: str
    wish: str | None  # what they asked for, so that the next can be alike
    day: date | None
    tries: int  # that have ended
    solved_on: int | None  # which try
    change: int | None  # to their rating
    text: str
    hardness: float | None  # the puzzle's rating
    rating: Rating  # the player's, now
    rated: int  # how many puzzles that rests on

    @property
    def is_settled(self) -> bool:
        """Whether further tries count for nothing."""
        return bool(self.solved_on) or self.tries >= (DAILY_TRIES if self.kind == Kind.DAILY else 1)


class Rated(NamedTuple):
    themes: str
    solved_on: int | None
    rating: int  # the player's, after it
    change: int


_RATING = ratings.c[Rating._fields]
_MINE = attempts.c.player == bindparam("owner")
_ATTEMPTS = (
    select(
        *attempts.c["puzzle", "kind", "wish", "day", "tries", "solved_on", "change"],
        func.coalesce(attempts.c.own_text, puzzles.c.text).label("text"),
        puzzles.c.value.label("hardness"),
        *_RATING,
        ratings.c.rated,
    )
    .outerjoin(puzzles, puzzles.c.id == attempts.c.puzzle)
    .outerjoin(ratings, ratings.c.player == attempts.c.player)
    .where(_MINE)
)
_HARDNESS = select(puzzles.c.id, puzzles.c.value).where(puzzles.c.id.in_(bindparam("ids", expanding=True)))
_ONE = _ATTEMPTS.where(attempts.c.puzzle == bindparam("id"))
_UNTRIED = _ATTEMPTS.where(attempts.c.kind == Kind.RATED, attempts.c.tries == 0).order_by(attempts.c.given_at.desc())
_UNSOLVED_MISTAKES = _ATTEMPTS.where(attempts.c.due_at.is_not(None)).order_by(attempts.c.due_at, attempts.c.puzzle)


class Puzzles:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def attempt(self, player: int, puzzle: str) -> Attempt | None:
        return next(iter(await self._attempts(_ONE, player, id=puzzle)), None)

    async def untried(self, player: int) -> list[Attempt]:
        """Rated puzzles that were shown and not moved in, the latest first."""
        return await self._attempts(_UNTRIED, player)

    async def next_mistake(self, player: int, due_by: int | None) -> Attempt | None:
        query = _UNSOLVED_MISTAKES if due_by is None else _UNSOLVED_MISTAKES.where(attempts.c.due_at <= due_by)
        return next(iter(await self._attempts(query.limit(1), player)), None)

    async def _attempts(self, query: Select[*tuple[Any, ...]], player: int, **values: str) -> list[Attempt]:
        return list(map(_attempt_in, await self._database.rows(query, {"owner": player, **values})))

    async def rating(self, player: int) -> Rating:
        rows = await self._database.rows(select(*_RATING).where(ratings.c.player == player))
        return Rating(*rows[0]) if rows else Rating()

    async def had(self, player: int) -> set[str]:
        rows = await self._database.rows(select(attempts.c.puzzle).where(attempts.c.player == player))
        return {row.puzzle for row in rows}

    async def hardness(self, ids: Collection[str]) -> dict[str, float]:
        """The ratings of those that anyone has been given."""
        return {row.id: row.value for row in await self._database.rows(_HARDNESS, {"ids": list(ids)})}

    async def record(self, player: int) -> list[Rated]:
        """Their rated results, in order."""
        query = select(*attempts.c[Rated._fields]).where(attempts.c.player == player, attempts.c.place.is_not(None))
        return [Rated(*row) for row in await self._database.rows(query.order_by(attempts.c.place))]

    async def give(
        self, player: int, puzzle: str, text: str, first_rating: int, now: int, **facts: str | date | None
    ) -> None:
        """`facts` are the attempt's kind, themes, wish and day. A daily that comes round again starts afresh."""
        new = self._database.insert(puzzles).values(id=puzzle, text=text, **untried(first_rating)._asdict())
        fresh = {"given_at": now, "tries": 0, "solved_on": None, **facts}
        attempt = self._database.insert(attempts).values(player=player, puzzle=puzzle, **fresh)
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, player)
            await connection.execute(new.on_conflict_do_nothing())
            await connection.execute(attempt.on_conflict_do_update(index_elements=["player", "puzzle"], set_=fresh))

    async def keep_mistakes(self, player: int, texts: Mapping[str, str], now: int) -> None:
        """`texts` are by id. They hold the player's own cards, so they are kept only in the player's own rows."""
        common = {"player": player, "kind": Kind.MISTAKE, "given_at": now, "tries": 0, "due_at": now + COMES_BACK_MS}
        rows = [common | {"puzzle": puzzle, "own_text": text} for puzzle, text in texts.items()]
        await self._database.write(self._database.insert(attempts).values(rows).on_conflict_do_nothing())

    async def bring_back(self, player: int, mistake: str, wish: str | None) -> None:
        """Its next try is a first one again."""
        await self._database.write(_change(player, mistake, tries=0, wish=wish))

    async def end_try(
        self, saving: AsyncConnection, player: int, puzzle: str, now: int, *, solved: bool, shown: bool = False
    ) -> None:
        """In the transaction that saves the table. A puzzle whose solution is `shown` has no tries left."""
        row = (await saving.execute(_ONE, {"owner": player, "id": puzzle})).first()
        if not row:
            return
        attempt = _attempt_in(row)
        changes: dict[str, Any] = {"tries": max(attempt.tries + 1, DAILY_TRIES * shown)}
        if not attempt.is_settled:
            changes |= {"solved_on": attempt.tries + 1 if solved else None, "ended_at": now}
            if attempt.kind == Kind.RATED:
                changes |= await self._rate(saving, player, attempt, solved)
            elif attempt.kind == Kind.MISTAKE:
                changes["due_at"] = None if solved else now + COMES_BACK_MS
        await saving.execute(_change(player, puzzle, **changes))

    async def _rate(self, saving: AsyncConnection, player: int, attempt: Attempt, solved: bool) -> dict[str, int]:
        this = puzzles.c.id == attempt.puzzle
        before = (await saving.execute(select(*puzzles.c[Rating._fields]).where(this).with_for_update())).one()
        rating, hardness = after_try(attempt.rating, Rating(*before), solved)
        await saving.execute(update(puzzles).where(this).values(hardness._asdict()))
        values = rating._asdict() | {"rated": attempt.rated + 1}
        insert = self._database.insert(ratings).values(player=player, **values)
        await saving.execute(insert.on_conflict_do_update(index_elements=["player"], set_=values))
        now, was = round(rating.value), round(attempt.rating.value)
        return {"place": attempt.rated + 1, "rating": now, "change": now - was}


def _change(player: int, puzzle: str, **changes: object) -> Update:
    return update(attempts).where(attempts.c.player == player, attempts.c.puzzle == puzzle).values(changes)


def _attempt_in(row: Row[*tuple[Any, ...]]) -> Attempt:
    rating = Rating(row.value, row.deviation, row.volatility) if row.rated else Rating()
    return Attempt._make([*row[: Attempt._fields.index("rating")], rating, row.rated or 0])
