"""A review as programs get it, from the library and in JSON."""

from dataclasses import dataclass

from bot.review.points import Review
from bot.review.words import reason_of
from bot.text.catalogues import ENGLISH
from bot.text.messages import translate


@dataclass(frozen=True)
class ReportedPoint:
    kind: str
    move: int  # the first, counted from 1 in single moves
    last: int
    before: float
    after: float
    better: list[str]
    reason: str
    theme: str | None  # the kind of a mistake's reason, if play bore one out
    taken_back: bool  # if so, its moves are counted along a line that was undone after help
    gave_up: bool  # if a search did, `before` and `after` are only stand-ins


@dataclass(frozen=True)
class Report:
    accuracy: int | None
    points: list[ReportedPoint]


def report_of(review: Review, locale: str = ENGLISH) -> Report:
    points = [
        ReportedPoint(
            point.kind.value,
            point.move,
            point.last,
            point.before,
            point.after,
            list(map(str, point.better)),
            translate(reason_of(point), locale),
            point.why.theme.value if point.why else None,
            point.taken_back,
            point.gave_up,
        )
        for point in review.points
    ]
    return Report(review.accuracy, points)
