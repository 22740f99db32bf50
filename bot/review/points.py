"""A review, as the plain data that its pages, the JSON and the library all read.

Moves are numbered here as in the JSON: from 1, in single moves, draws included. Sentences use the table's own count
instead, which each point keeps in `as_played`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.coach.refuting import Refutation
from bot.engine.draws import play_runs, runs_of
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.review.replay import AsPlayed

Curve = tuple[tuple[int, float], ...]  # (moves played, the coach's chance there), in order


class PointKind(StrEnum):
    MISTAKE = "mistake"
    LUCK = "luck"
    LOSING = "losing"  # the only kind that is found by looking at face-down cards
    ADVISED = "advised"
    DETOUR = "detour"


class Point(NamedTuple):
    """A moment of the game that the review talks about."""

    kind: PointKind
    move: int  # its first move
    last: int
    before: float
    after: float  # taken before the next hidden card shows, unless that card is what the point is about
    table: Table  # before its first move
    played: tuple[Move, ...]
    better: tuple[Move, ...] = ()
    why: Refutation | None = None
    then: float | None = None  # the chance once a mistake's last move had shown a card, if it fell further
    fork: int | None = None  # if its moves were undone after help: how many moves they share with the game that stands
    gave_up: bool = False  # if a search gave up, the chances are stand-ins. Never true of a mistake or bad luck.
    as_played: AsPlayed = AsPlayed(0, 0, ())
    repeats: tuple[AsPlayed, ...] = ()  # other mistakes that had the same better plan

    @property
    def reached(self) -> Table:
        return play_runs(self.table, runs_of(self.played))

    @property
    def taken_back(self) -> bool:
        return self.fork is not None

    def includes(self, other: "Point") -> bool:
        return self.fork == other.fork and self.move <= other.move <= self.last


class TurningPoint(NamedTuple):
    """What the solver proved about a game's positions. Each is given as the number of moves played before it."""

    last_winnable: int | None
    first_lost: int | None

    @property
    def is_exact(self) -> bool:
        """Whether the one move that lost the game is known."""
        return self.last_winnable is not None and self.first_lost == self.last_winnable + 1


@dataclass(frozen=True, slots=True)
class Review:
    accuracy: int | None
    points: tuple[Point, ...]  # as `in_order` leaves them
    chances: Curve
    taken_back: tuple[Curve, ...] = ()  # each from where it left the game that stands
    advised: tuple[range, ...] = ()  # moves, counted from 0
    turning: TurningPoint | None = None  # None if the game was won, or if its face-down cards are still secret
    win: tuple[Move, ...] = ()  # from the last position proven winnable
    detour_curve: Curve = ()  # starts at 1 and falls over every detour; empty where the count isn't judged
    last_count: int = 0  # the table's own count at the end of the longest curve

    @property
    def pages(self) -> list[Point]:
        """The points that have a page. A losing step that is also a mistake is told on the mistake's page."""
        return [point for point in self.points if not _shares_a_page(point, self.points)]

    def losing_step_in(self, mistake: Point) -> Point | None:
        return _losing_step_in(mistake, self.points)

    def without_peeking(self) -> "Review":
        points = in_order(point for point in self.points if point.kind is not PointKind.LOSING)
        return replace(self, points=points, turning=None, win=())


def lost_the_game(point: Point, points: Iterable[Point]) -> bool:
    """Whether a point is a mistake that left no way on, or that holds the losing step."""
    return point.kind is PointKind.MISTAKE and (point.after == 0 or _losing_step_in(point, points) is not None)


def in_order(points: Iterable[Point]) -> tuple[Point, ...]:
    """The mistake that lost the game comes first, and then the rest as they happened.

    Moves that were taken back come before those that stand. Points with no page of their own come last, so that a
    page has the same number as its point.
    """
    points = list(points)

    def place(point: Point) -> tuple[bool, bool, bool, int, int]:
        kind = list(PointKind).index(point.kind)
        return _shares_a_page(point, points), not point.taken_back, not lost_the_game(point, points), point.move, kind

    return tuple(sorted(points, key=place))


def _losing_step_in(mistake: Point, points: Iterable[Point]) -> Point | None:
    steps = (each for each in points if each.kind is PointKind.LOSING and mistake.includes(each))
    return next(steps, None) if mistake.kind is PointKind.MISTAKE else None


def _shares_a_page(point: Point, points: Iterable[Point]) -> bool:
    return any(_losing_step_in(each, [point]) for each in points)
