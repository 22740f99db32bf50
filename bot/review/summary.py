"""From a game's evaluations to what the player is shown: the chart, the few points that mattered, and the accuracy."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from statistics import fmean

from bot.review.evaluation import Evaluation
from bot.review.points import Curve, Point, PointKind, in_order, lost_the_game
from bot.review.replay import cards_moved

_MOST_SHOWN = {PointKind.MISTAKE: 5, PointKind.LUCK: 3, PointKind.ADVISED: 2, PointKind.LOSING: 2, PointKind.DETOUR: 3}
_UNLUCKY = 0.25  # a smaller fall as a card shows is mentioned only if it is the game's largest
_RUINOUS = 1 / 3  # a decision that gives away this share of the chance scores nothing
_LONG_ODDS = 0.2  # below this chance, a share of the chance would be mostly noise
_FEWEST_DECISIONS = 2


def curve_of(evaluations: Sequence[Evaluation], points: Sequence[Point] = ()) -> Curve:
    """The chart's line. It passes through both chances of each point except the losing step, which may be secret."""
    others = [each for each in points if each.kind in (PointKind.ADVISED, PointKind.DETOUR) and not each.gave_up]
    spots = [
        *((each.last, each.after) for each in others),  # first, because a card may then show and change the chance
        *(each for evaluation in evaluations for each in evaluation.chances),
        *((each.move - 1, each.before) for each in others),
    ]
    return tuple(dict.fromkeys(sorted(spots, key=itemgetter(0))))


def most_telling(points: Sequence[Point], curves: Sequence[Curve]) -> tuple[Point, ...]:
    """The largest falls of each kind. A mistake that lost the game is kept, however little chance was left."""
    steepest = max((one[1] - other[1] for curve in curves for one, other in pairwise(curve)), default=0)
    ranked = _repeats_joined(sorted(points, key=lambda each: (lost_the_game(each, points), _fall(each)), reverse=True))
    ranked = [each for each in ranked if each.kind is not PointKind.LUCK or _fall(each) >= min(_UNLUCKY, steepest)]
    by_kind = ([each for each in ranked if each.kind is kind][:most] for kind, most in _MOST_SHOWN.items())
    return in_order(each for shown in by_kind for each in shown)


def _repeats_joined(ranked: Iterable[Point]) -> list[Point]:
    """Mistakes that passed up the same plan become one point, the one that is ranked highest."""
    kept: list[Point] = []
    for point in ranked:
        if (same := next((at for at, each in enumerate(kept) if _have_one_plan(each, point)), None)) is None:
            kept.append(point)
        else:
            repeats = sorted([*kept[same].repeats, point.as_played], key=attrgetter("count_before"))
            kept[same] = kept[same]._replace(repeats=tuple(repeats))
    return kept


def _have_one_plan(one: Point, other: Point) -> bool:
    """Whether the same cards go to the same piles, apart from first steps that the player made in between."""
    if not (one.kind is other.kind is PointKind.MISTAKE and one.fork == other.fork and one.better and other.better):
        return False
    plans = ([(card, move.target) for card, move in cards_moved(it.table, it.better)] for it in (one, other))
    shorter, longer = sorted(plans, key=len)
    return longer[-len(shorter) :] == shorter


def accuracy_of(evaluations: Sequence[Evaluation], detour_curve: Curve = ()) -> int | None:
    """From 0 to 100: the mean score of the player's own decisions, cut by detours. None if there were too few."""
    scores, left = list(_scores(evaluations)), detour_curve[-1][1] if detour_curve else 1
    return round(100 * fmean(scores) * left) if len(scores) >= _FEWEST_DECISIONS else None


def _scores(evaluations: Sequence[Evaluation]) -> Iterator[float]:
    """A score for each card that was to be turned up while there was a chance. So many draws in a row count once."""
    own = (each for each in evaluations if not each.stretch.is_advised and not each.stretch.only_looks)
    for _, faced in groupby(own, attrgetter("left_to_turn_up")):
        judged = [(each.best, each.kept) for each in faced if each.best and each.kept is not None]
        if judged:
            lost = sum((best - kept) / max(best, _LONG_ODDS) for best, kept in judged)
            yield min(1.0, max(0.0, 1 - lost / _RUINOUS))


def _fall(point: Point) -> float:
    return point.before - (point.after if point.then is None else point.then)
