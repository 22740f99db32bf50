"""A review, as the plain data that its pages, the JSON and the library all read."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.coach.refuting import Refutation
from bot.engine.draws import play_runs, runs_of
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.review.proof import Turning

Curve = tuple[tuple[int, float], ...]  # (moves played, the coach's chance there), in order


class Kind(StrEnum):
    MISTAKE = "mistake"
    LUCK = "luck"
    LOSING = "losing"  # the only kind that rests on face-down cards
    ADVISED = "advised"
    DETOUR = "detour"


class Point(NamedTuple):
    kind: Kind
    move: int  # the first, counted from 1
    last: int
    before: float
    after: float  # taken before the next hidden card shows, unless that card is the point
    table: Table  # before the first move
    played: tuple[Move, ...]
    better: tuple[Move, ...] = ()
    why: Refutation | None = None
    then: float | None = None  # the chance once a mistake's last move had shown a card, if that fell further
    fork: int | None = None  # if its line was undone after help, how many moves that shares with the one that stands
    gave_up: bool = False  # if a search did, the chances are stand-ins. Never for a mistake or bad luck.

    @property
    def reached(self) -> Table:
        return play_runs(self.table, runs_of(self.played))

    @property
    def taken_back(self) -> bool:
        return self.fork is not None


@dataclass(frozen=True, slots=True)
class Review:
    accuracy: int | None
    points: tuple[Point, ...]
    chances: Curve
    taken_back: tuple[Curve, ...] = ()  # each from where it left the line that stands
    advised: tuple[range, ...] = ()  # moves, counted from 0
    turning: Turning | None = None  # None if the game was won, or face-down cards may not be used
    win: tuple[Move, ...] = ()  # from the last position proven winnable
    thrift: Curve = ()  # from 1, falling over every detour; empty where the count isn't judged

    def without_peeking(self) -> "Review":
        points = tuple(point for point in self.points if point.kind is not Kind.LOSING)
        return replace(self, points=points, turning=None, win=())
