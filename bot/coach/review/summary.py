"""What a review comes to: the chart, the few decisions that mattered, and one figure."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from bot.coach.decision import Decision
from bot.coach.review.weighing import Weighing

MOST_MOMENTS = 5
_UNLUCKY = 0.25  # the fall in the chance, as a card turns up, that is worth a word
_RUINOUS = 1 / 3  # a decision that gives away this share of the chance scores nothing
_LONG_ODDS = 0.2  # below this, a share of the chance would be mostly noise
_FEWEST_DECISIONS = 2


class Moment(NamedTuple):
    """A mistake if there is a `better` plan, and otherwise bad luck."""

    position: int  # how many moves came before it
    moves: int
    before: float
    after: float
    better: Decision | None = None


def chances_of(weighings: Sequence[Weighing]) -> list[tuple[int, float]]:
    """(moves played, chance of winning), in order."""
    points = []
    for start, end, opening, _, kept, mistake in weighings:
        points.append((start, opening))
        if mistake:
            points += [(mistake.position, mistake.before), (mistake.position + mistake.moves, mistake.after)]
        points.append((end, kept))
    return points


def moments_of(weighings: Sequence[Weighing]) -> list[Moment]:
    """The largest falls, in the order that they happened. Mistakes have first call on the room."""
    moments = [Moment(*each.mistake) for each in weighings if each.mistake]
    moments += [
        Moment(this.end - 1, 1, this.kept, following.opening)
        for this, following in pairwise(weighings)
        if not this.mistake and this.kept - following.opening >= _UNLUCKY
    ]
    moments.sort(key=lambda moment: (not moment.better, moment.after - moment.before))
    return sorted(moments[:MOST_MOMENTS], key=lambda moment: moment.position)


def accuracy_of(weighings: Sequence[Weighing]) -> int | None:
    """From 0 to 100: the mean score of the decisions made while there was a chance. None if there were too few."""
    scores = [
        max(0.0, 1 - (each.best - each.kept) / max(each.best, _LONG_ODDS) / _RUINOUS)
        for each in weighings
        if each.best and each.end > each.start
    ]
    return round(100 * fmean(scores)) if len(scores) >= _FEWEST_DECISIONS else None
