"""Puzzles' ratings, players' ratings, and each player's attempts. A puzzle itself is only an id and a text here."""

from collections.abc import Collection, Mapping
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import and_, bindparam, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.glicko import Rating, after_try, untried
from bot.store.database import Database, Values
from bot.store.records import Game
from bot.store.schema import puzzle_attempts as attempts
from bot.store.schema import puzzle_ratings as ratings
from bot.store.schema import puzzles, solved_dailies
from bot.store.servers.posts import outdating_posts

DAILY_TRIES = 3
_FIRST_FEW = 6
COMES_BACK_MS = 3 * 86_400_000  # A mistake comes back as a puzzle this long after its review, and after each miss.


class PuzzleKind(StrEnum):
    RATED = "rated"
    DAILY = "daily"
    MISTAKE = "mistake"  # the player's own, from a review


class Attempt(NamedTuple):
    """What a player has done with one puzzle."""

    puzzle: str
    kind: str
    wish: str | None  # the kind that the player asked for, so that Next puzzle can give the same kind
    day: date | None
    tries: int  # how many tries have ended
    solved_on: int | None  # the try that solved it, counted from 1
    change: int | None  # the change that it made to the player's rating
    due_at: int | None  # when an unsolved mistake comes back
    text: str
    hardness: float | None  # the puzzle's rating
    rating: Rating  # the player's present rating
    rated: int  # how many rated puzzles the player has tried
    is_newcomer: bool  # whether the player has had only a few puzzles, of any kind

    @property
    def is_settled(self) -> bool:
        return is_settled(self.kind, self.tries, self.solved_on)


def is_settled(kind: str, tries: int, solved_on: int | None) -> bool:
    """Whether further tries at a puzzle count for nothing."""
    return bool(solved_on) or tries >= (DAILY_TRIES if kind == PuzzleKind.DAILY else 1)


class Progress(NamedTuple):
    """What is needed to choose a player's next puzzle."""

    rating: Rating
    rated: int  # how many rated puzzles the player has tried
    had: set[str]
    # Rated puzzles that were shown but not tried, and unsolved mistakes in the order that they fall due.
    waiting: list[Attempt]


class Rated(NamedTuple):
    themes: str
    solved_on: int | None
    rating: int  # the player's rating after this puzzle
    change: int


_RATING = ratings.c[Rating._fields]
_MINE = attempts.c.player == bindparam("owner")
_others = attempts.alias("others")
_BEYOND_THE_FIRST_FEW = (
    select(_others.c.puzzle).where(_others.c.player == bindparam("owner")).offset(_FIRST_FEW).limit(1).scalar_subquery()
)
_ATTEMPTS = (
    select(
        *attempts.c["puzzle", "kind", "wish", "day", "tries", "solved_on", "change", "due_at"],
        func.coalesce(attempts.c.own_text, puzzles.c.text).label("text"),
        puzzles.c.value.label("hardness"),
        *_RATING,
        ratings.c.rated,
        _BEYOND_THE_FIRST_FEW.is_(None).label("is_newcomer"),
    )
    .outerjoin(puzzles, puzzles.c.id == attempts.c.puzzle)
    .outerjoin(ratings, ratings.c.player == attempts.c.player)
    .where(_MINE)
)
_HARDNESS = select(puzzles.c.id, puzzles.c.value).where(puzzles.c.id.in_(bindparam("ids", expanding=True)))
_ONE = _ATTEMPTS.where(attempts.c.puzzle == bindparam("id"))
_IS_WAITING = or_(
    and_(attempts.c.kind == PuzzleKind.RATED, attempts.c.tries == 0),
    and_(attempts.c.due_at.is_not(None), attempts.c.given_at <= bindparam("now")),
)
_WAITING = _ATTEMPTS.where(_IS_WAITING).order_by(attempts.c.due_at, attempts.c.given_at.desc(), attempts.c.puzzle)
_HAD = func.aggregate_strings(attempts.c.puzzle, " ").label("had")
_SUMMARY = select(_HAD, func.count().filter(_IS_WAITING).label("waiting")).where(_MINE).subquery()
_STANDING = select(_SUMMARY, ratings).outerjoin_from(_SUMMARY, ratings, ratings.c.player == bindparam("owner"))
_CHANGE = update(attempts).where(_MINE, attempts.c.puzzle == bindparam("id"))


class Puzzles:
    """Methods that take `transaction` belong in the transaction that saves the puzzle's table."""

    def __init__(self, database: Database) -> None:
        self._database = database
        puzzle = database.insert(puzzles)
        # A later release may have corrected the puzzle's themes.
        self._add_puzzle = puzzle.on_conflict_do_update(
            index_elements=["id"], set_={"text": puzzle.excluded.text}, where=puzzles.c.text != puzzle.excluded.text
        )
        new = database.insert(attempts)
        afresh = {name: new.excluded[name] for name in ("given_at", "day", "tries", "solved_on")}
        self._add_attempt = new.on_conflict_do_update(index_elements=["player", "puzzle"], set_=afresh)

    async def attempt(self, player: int, puzzle: str) -> Attempt | None:
        row = await self._database.first(_ONE, {"owner": player, "id": puzzle})
        return _attempt_in(row) if row else None

    async def standing(self, player: int, now: int) -> Progress:
        values = {"owner": player, "now": now}
        row = await self._database.first(_STANDING, values)
        assert row
        waiting = await self._database.rows(_WAITING, values) if row["waiting"] else []
        had = set((row["had"] or "").split())
        return Progress(_rating_in(row), row["rated"] or 0, had, [_attempt_in(each._asdict()) for each in waiting])

    async def hardness(self, ids: Collection[str]) -> dict[str, float]:
        """The present ratings of these puzzles. A puzzle that nobody has been given is left out."""
        return {row.id: row.value for row in await self._database.rows(_HARDNESS, {"ids": list(ids)})}

    async def record(self, player: int) -> list[Rated]:
        """Their rated results, in order."""
        query = select(*attempts.c[Rated._fields]).where(attempts.c.player == player, attempts.c.place.is_not(None))
        return [Rated(*row) for row in await self._database.rows(query.order_by(attempts.c.place))]

    async def days_solved(self, player: int) -> set[date]:
        """The days whose daily puzzle the player solved within its tries."""
        return {row.day for row in await self._database.rows(select(solved_dailies.c.day).filter_by(player=player))}

    async def give(
        self, transaction: AsyncConnection, player: int, puzzle: str, text: str, first_rating: int, **facts: object
    ) -> None:
        """Start a player's attempt.

        `facts` are its other columns. A daily puzzle that comes round again starts afresh.
        """
        await transaction.execute(self._add_puzzle, {"id": puzzle, "text": text, **untried(first_rating)._asdict()})
        await transaction.execute(self._add_attempt, {"player": player, "puzzle": puzzle, "tries": 0, **facts})

    async def keep_mistakes(self, player: int, texts: Mapping[str, str], since: int) -> None:
        """`texts` are the puzzles, by id.

        They hold the player's own cards, so they are saved only in the player's own rows.
        """
        common = {
            "player": player,
            "kind": PuzzleKind.MISTAKE,
            "given_at": since,
            "tries": 0,
            "due_at": since + COMES_BACK_MS,
        }
        rows = [common | {"puzzle": puzzle, "own_text": text} for puzzle, text in texts.items()]
        await self._database.write(self._database.insert(attempts).values(rows).on_conflict_do_nothing())

    async def bring_back(self, transaction: AsyncConnection, table: Game, puzzle: str, wish: str | None) -> None:
        """Show a waiting puzzle again. Its next try counts as a first try."""
        await transaction.execute(_CHANGE, {"owner": table.player, "id": puzzle, "tries": 0, "wish": wish})

    async def end_try(
        self, transaction: AsyncConnection, player: int, puzzle: str, now: int, *, solved: bool, shown: bool
    ) -> None:
        """Record the end of a try. Once a daily puzzle's solution has been `shown`, it has no tries left."""
        key = {"owner": player, "id": puzzle}
        row = (await transaction.execute(_ONE, key)).first()
        if not row:
            return
        attempt = _attempt_in(row._asdict())
        changes: dict[str, Any] = {"tries": max(attempt.tries + 1, DAILY_TRIES if shown and attempt.day else 0)}
        if not attempt.is_settled:
            changes |= {"solved_on": attempt.tries + 1 if solved else None, "ended_at": now}
            if attempt.kind == PuzzleKind.RATED:
                changes |= await self._rate(transaction, player, attempt, solved)
            elif attempt.kind == PuzzleKind.MISTAKE:
                changes["due_at"] = None if solved else now + COMES_BACK_MS
            elif solved:
                solve = {"player": player, "day": attempt.day, "solved_on": changes["solved_on"], "solved_at": now}
                await transaction.execute(self._database.insert(solved_dailies).on_conflict_do_nothing(), solve)
                await transaction.execute(outdating_posts(player=player))
        await transaction.execute(_CHANGE, key | changes)

    async def _rate(self, transaction: AsyncConnection, player: int, attempt: Attempt, solved: bool) -> dict[str, int]:
        this = puzzles.c.id == attempt.puzzle
        before = (await transaction.execute(select(*puzzles.c[Rating._fields]).where(this).with_for_update())).one()
        rating, hardness = after_try(attempt.rating, Rating(*before), solved)
        await transaction.execute(update(puzzles).where(this).values(hardness._asdict()))
        values = rating._asdict() | {"rated": attempt.rated + 1}
        insert = self._database.insert(ratings).values(player=player, **values)
        await transaction.execute(insert.on_conflict_do_update(index_elements=["player"], set_=values))
        now, was = round(rating.value), round(attempt.rating.value)
        return {"place": attempt.rated + 1, "rating": now, "change": now - was}


def _rating_in(row: Values) -> Rating:
    return Rating(*(row[name] for name in Rating._fields)) if row["rated"] else Rating()


def _attempt_in(row: Values) -> Attempt:
    facts = {**row, "rating": _rating_in(row), "rated": row["rated"] or 0}
    return Attempt._make(facts[name] for name in Attempt._fields)
