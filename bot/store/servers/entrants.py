"""People who were dealt the same cards, in a race, a challenge or Try my deal, and how they rank."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import Row

from bot.store.players import IS_PRIVATE
from bot.store.records import Result
from bot.store.schema import games, players

ENTRANT_COLUMNS = (
    *games.c[Result._fields],
    players.c.id.label("entrant"),
    IS_PRIVATE.label("private"),
    games.c.played_at,
)


class Scoring(Enum):
    """More cards home always ranks higher, so a win beats every loss. These say what comes next."""

    RACE = auto()  # the earlier win, then the lower count
    CHALLENGE = auto()  # the lower count
    TRIES = auto()  # the unaided win, then the lower count, then the shorter time


class Entrant(NamedTuple):
    player: int
    result: Result | None  # None until they open their table
    private: bool  # They keep their tables private or stay off the boards, so they are never named in public.
    begun: bool  # has made a move, even one that was then undone
    seat: int = 0  # in a race
    tries: int = 1  # which of their tries at a deal this is


def read_entrant(row: Row[*tuple[Any, ...]]) -> Entrant:
    result = Result._make(row[: len(Result._fields)]) if row.number else None
    return Entrant(row.entrant, result, bool(row.private), row.played_at is not None)


def merit(entrant: Entrant, scoring: Scoring) -> tuple[int, ...]:
    """Lower is better."""
    result = entrant.result
    if not result or not entrant.begun:
        return (0,)
    if scoring is Scoring.CHALLENGE:
        return (-result.home, result.scored_moves)
    if scoring is Scoring.RACE:
        return (-result.home, (result.ended_at or 0) * result.won, result.scored_moves)
    return (-result.home, result.won and result.assisted, result.scored_moves, *result.time_order)


def placed(entrants: Iterable[Entrant], scoring: Scoring) -> list[tuple[int, Entrant]]:
    """Best first, each with their place, which those who are level share."""
    ordered = sorted(entrants, key=lambda each: merit(each, scoring))
    merits = [merit(each, scoring) for each in ordered]
    return [(bisect_left(merits, own) + 1, each) for own, each in zip(merits, ordered, strict=True)]
