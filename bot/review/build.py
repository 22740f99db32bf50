"""Builds a game's review. The evaluation comes in parts, so that a caller can show progress between them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from bot.coach.refuting import Evidence, Refutation
from bot.coach.short_play import plays_for_the_count
from bot.engine.count import count_of
from bot.engine.history import History, read_line
from bot.engine.moves import Move
from bot.review.detours import curve_of_detours, detours_in, within_the_coachs_lead, worth_showing
from bot.review.evaluation import Evaluation, Evaluator
from bot.review.notes import Notes
from bot.review.opinions import Opinions
from bot.review.points import Curve, Point, PointKind, Review, TurningPoint
from bot.review.proof import REVIEW_SECONDS, turning_of, winning_line
from bot.review.replay import Replay, moves_in_common
from bot.review.stretches import stretches_of
from bot.review.summary import accuracy_of, curve_of, most_telling
from bot.search.position import seen_position

_CLOSE = 2  # moves; bad cards that come this close together are one piece of bad luck


class Played(NamedTuple):
    """The game to review."""

    history: History
    notes: Notes = Notes()
    had_help: bool = False
    peeked_by_undo: bool = False


class _Branch(NamedTuple):
    """The game as it stands, or as it stood before moves were taken back."""

    replay: Replay
    advised: tuple[range, ...]
    fork: int | None  # if it was taken back: how many moves it shares with the game that stands
    evaluator: Evaluator
    evaluations: list[Evaluation]  # of the stretches that have been evaluated so far


def review_of(game: Played) -> Review:
    reviewer = Reviewer(game)
    reviewer.evaluate_part(0, 1)
    return reviewer.conclude()


class Reviewer:
    """Call `evaluate_part` for each part in order, and then `conclude`."""

    def __init__(self, game: Played) -> None:
        self._game, self._opinions = game, Opinions()

    def evaluate_part(self, part: int, parts: int) -> None:
        for branch in self._branches:
            stretches = [each for each in stretches_of(branch.replay, branch.advised) if each.end > (branch.fork or 0)]
            share = stretches[len(stretches) * part // parts : len(stretches) * (part + 1) // parts]
            branch.evaluations.extend(map(branch.evaluator.evaluate, share))

    def conclude(self) -> Review:
        return _conclusion(self._game, self._branches, self._opinions)

    @cached_property
    def _branches(self) -> list[_Branch]:
        return _branches_of(self._game, self._opinions)


def _conclusion(game: Played, branches: Sequence[_Branch], opinions: Opinions) -> Review:
    """Adds what the solver can prove, and picks the points."""
    standing, *undone = branches
    replay = standing.replay
    turning = None if game.history.table.won else game.notes.proof_about(replay.moves) or turning_of(replay)
    points, win = _points_of(standing, turning, ())
    detours, detour_curve = _detours_of(standing, points, opinions)
    points += detours
    for branch in undone:
        found, _ = _points_of(branch, game.notes.proof_about(branch.replay.moves), points)
        points += [each._replace(fork=branch.fork) for each in found if each.last > (branch.fork or 0)]
    # If help was given but not noted, as in a game from before notes were kept, the moves may not be the player's.
    is_own = not undone and not (game.had_help and (game.peeked_by_undo or not game.notes.logs))
    shown = most_telling(points, [curve_of(branch.evaluations) for branch in branches])
    curves = tuple(
        curve_of(branch.evaluations, [each for each in shown if each.fork == branch.fork]) for branch in branches
    )
    longest = max((branch.replay for branch in branches), key=len)
    return Review(
        accuracy_of(standing.evaluations, detour_curve) if is_own else None,
        shown,
        curves[0] or tuple(standing.evaluator.plotted(0)),
        curves[1:],
        standing.advised,
        turning,
        win,
        detour_curve,
        longest.count_after(len(longest.moves)),
    )


def _branches_of(game: Played, opinions: Opinions) -> list[_Branch]:
    """The game that stands, and then each branch that was taken back after help."""
    history, notes = game.history, game.notes
    replays = [standing := Replay.of(history)]
    undone = [", ".join(history.lines + history.undone)] if game.had_help else []
    for moves in sorted(map(read_line, (*notes.logs, *undone)), key=len, reverse=True):
        if all(moves_in_common(moves, other.moves) < len(moves) for other in replays):
            replays.append(Replay(standing[0], moves))
    forks = [None, *(moves_in_common(replay.moves, standing.moves) for replay in replays[1:])]
    return [
        _Branch(replay, notes.advised_in(replay), fork, Evaluator(replay, notes, opinions), [])
        for replay, fork in zip(replays, forks, strict=True)
    ]


def _points_of(
    branch: _Branch, turning: TurningPoint | None, others: Sequence[Point]
) -> tuple[list[Point], tuple[Move, ...]]:
    """A branch's points other than detours, and a win from the last position that was proved to have one."""
    evaluator, evaluations = branch.evaluator, branch.evaluations
    points = _luck_joined([point for each in evaluations for point in each.points], branch.replay)
    for is_advised, run in groupby((each.stretch for each in evaluations), lambda stretch: stretch.is_advised):
        if is_advised:
            stretches = list(run)
            points.append(
                evaluator.point_about(PointKind.ADVISED, stretches[0].start, stretches[-1].end, stretches[-1])
            )
    if not turning or (start := turning.last_winnable) is None:
        return points, ()
    # The other branches' points are passed too, so that two branches name the same win for the same table.
    win = winning_line(branch.replay[start], [*points, *others], REVIEW_SECONDS / 2)
    stretch = next((each.stretch for each in evaluations if each.stretch.start <= start < each.stretch.end), None)
    if turning.is_exact and stretch and not stretch.is_advised:
        losing = evaluator.point_about(PointKind.LOSING, start, start + 1, stretch)._replace(better=win)
        points += [losing, *_overlooked_mistake(losing, points)]
    return points, win


def _overlooked_mistake(losing: Point, points: Sequence[Point]) -> list[Point]:
    """With every card's place known, the losing step is a mistake even if the coach's own search gave up on it."""
    is_found = any(each.kind is PointKind.MISTAKE and each.includes(losing) for each in points)
    if is_found or not losing.better or not seen_position(losing.table.view()).is_complete:
        return []
    why = Refutation(Evidence.NO_WIN, None)
    return [losing._replace(kind=PointKind.MISTAKE, before=1.0, after=0.0, why=why, gave_up=False)]


def _detours_of(branch: _Branch, points: Sequence[Point], opinions: Opinions) -> tuple[list[Point], Curve]:
    """A lost game has none, unless nearly any play wins it. In other games, what matters is why it was lost."""
    replay, moves, variant = branch.replay, len(branch.replay.moves), branch.replay[0].variant
    if not plays_for_the_count(variant) and not replay[moves].won:
        return [], ()
    edges = [0, *(edge for advised in branch.advised for edge in (advised.start, advised.stop)), moves]
    own = list(map(range, edges[::2], edges[1::2]))
    mistakes = [point for point in points if point.kind is PointKind.MISTAKE]
    detours = [
        detour
        for detour in detours_in(replay, own, opinions)
        if not any(detour.start < mistake.last and mistake.move <= detour.end for mistake in mistakes)
    ]
    detours = within_the_coachs_lead(replay, detours, opinions)
    shown = []
    for start, end, _, better in worth_showing(variant, detours):
        stretch = next(each.stretch for each in branch.evaluations if each.stretch.end >= end)
        shown.append(branch.evaluator.point_about(PointKind.DETOUR, start, end, stretch)._replace(better=better))
    count = sum(count_of(variant, replay.moves[span.start : span.stop]) for span in own)
    return shown, curve_of_detours(detours, count, moves)


def _luck_joined(points: Sequence[Point], replay: Replay) -> list[Point]:
    """Bad cards that came close together are one fall on the chart, and so one point."""
    kept: list[Point] = []
    for point in points:
        if kept and kept[-1].kind is point.kind is PointKind.LUCK and point.move - kept[-1].last <= _CLOSE:
            first = kept[-1]
            if point.after < first.after and first.before > point.before:
                start, end = first.move - 1, point.last
                played, as_played = tuple(replay.moves[start:end]), replay.as_played(start, end)
                kept[-1] = first._replace(last=end, after=point.after, played=played, as_played=as_played)
                continue
        kept.append(point)
    return kept
