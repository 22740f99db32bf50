"""What a line's weighings come to: the chart, the few points that mattered, and one figure."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from statistics import fmean

from bot.review.points import Curve, Kind, Point
from bot.review.weighing import Weighing

_MOST = {Kind.MISTAKE: 5, Kind.LUCK: 3, Kind.ADVISED: 2, Kind.LOSING: 2, Kind.DETOUR: 3}
_UNLUCKY = 0.25  # a smaller fall as a card shows gets a word only if it is the game's largest
_RUINOUS = 1 / 3  # a decision that gives away this share of the chance scores nothing
_LONG_ODDS = 0.2  # below this, a share of the chance would be mostly noise
_FEWEST_DECISIONS = 2


def curve_of(weighings: Sequence[Weighing], points: Sequence[Point] = ()) -> Curve:
    """It passes through both chances of each point, but for the losing step, which that would give away."""
    others = [each for each in points if each.kind in (Kind.ADVISED, Kind.DETOUR) and not each.gave_up]
    spots = [
        *((each.last, each.after) for each in others),  # first, since a card may show and change it
        *(each for weighing in weighings for each in weighing.chances),
        *((each.move - 1, each.before) for each in others),
    ]
    return tuple(dict.fromkeys(sorted(spots, key=itemgetter(0))))


def most_telling(points: Sequence[Point], curves: Sequence[Curve]) -> tuple[Point, ...]:
    """The largest falls of each kind, in the order that they happened. What was taken back comes first."""
    steepest = max((one[1] - other[1] for curve in curves for one, other in pairwise(curve)), default=0)
    by_fall = sorted(points, key=_fall, reverse=True)
    kept = [each for each in by_fall if each.kind is not Kind.LUCK or _fall(each) >= min(_UNLUCKY, steepest)]
    kept = [each for kind, most in _MOST.items() for each in [each for each in kept if each.kind is kind][:most]]
    return tuple(sorted(kept, key=lambda point: (not point.taken_back, point.move, list(Kind).index(point.kind))))


def accuracy_of(weighings: Sequence[Weighing], thrift: Curve = ()) -> int | None:
    """From 0 to 100: the mean score of the player's own decisions, cut by detours. None if there were too few."""
    scores, left = list(_scores(weighings)), thrift[-1][1] if thrift else 1
    return round(100 * fmean(scores) * left) if len(scores) >= _FEWEST_DECISIONS else None


def _scores(weighings: Sequence[Weighing]) -> Iterator[float]:
    """One for each reserve card that was faced with a chance, so that a first pass of many draws counts once."""
    own = (each for each in weighings if not each.stretch.is_advised and not each.stretch.only_looks)
    for _, faced in groupby(own, attrgetter("reserve")):
        judged = [(each.best, each.kept) for each in faced if each.best and each.kept is not None]
        if judged:
            lost = sum((best - kept) / max(best, _LONG_ODDS) for best, kept in judged)
            yield min(1.0, max(0.0, 1 - lost / _RUINOUS))


def _fall(point: Point) -> float:
    return point.before - (point.after if point.then is None else point.then)
