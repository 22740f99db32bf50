"""Makes a game's review. The weighing comes in parts, so that a caller can show progress between them."""

import time
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine.count import count_of, counts_draws
from bot.engine.history import History, read_line
from bot.engine.moves import Move
from bot.review.detours import costliest, detours_in, thrift_curve
from bot.review.notes import Notes
from bot.review.points import Curve, Kind, Point, Review
from bot.review.proof import Turning, turning_of
from bot.review.replay import Replay, moves_in_common
from bot.review.stretches import stretches_of
from bot.review.summary import accuracy_of, curve_of, most_telling
from bot.review.weighing import Scales, Weighing
from bot.review.wins import winning_line

_CLOSE = 2  # moves


class Played(NamedTuple):
    history: History
    notes: Notes = Notes()
    had_help: bool = False
    peeked_by_undo: bool = False


class Part(NamedTuple):
    weighings: list[list[Weighing]]  # for each line
    seconds: float


class _Line(NamedTuple):
    replay: Replay
    advised: tuple[range, ...]
    fork: int | None  # for one that was taken back, how many moves it shares with the line that stands


def review_of(game: Played) -> Review:
    return conclude(game, [weigh_part(game, 0, 1)])


def weigh_part(game: Played, part: int, parts: int) -> Part:
    began, weighings = time.process_time(), []
    for replay, advised, fork in _lines_of(game):
        scales, stretches = Scales(replay), [each for each in stretches_of(replay, advised) if each.end > (fork or 0)]
        share = stretches[len(stretches) * part // parts : len(stretches) * (part + 1) // parts]
        weighings.append(list(map(scales.weigh, share)))
    return Part(weighings, time.process_time() - began)


def conclude(game: Played, parts: Sequence[Part]) -> Review:
    """Adds what the solver can prove, and picks the points."""
    lines, spent = _lines_of(game), sum(part.seconds for part in parts)
    weighed = [[each for part in parts for each in part.weighings[number]] for number in range(len(lines))]
    (standing, *undone), replay = weighed, lines[0].replay
    turning = None if game.history.table.won else game.notes.proof_about(replay.moves) or turning_of(replay, spent)
    points, win = _points_of(lines[0], standing, turning)
    detours, thrift = _count_lost(lines[0], standing, points)
    points += detours
    for line, weighings in zip(lines[1:], undone, strict=True):
        found, _ = _points_of(line, weighings, game.notes.proof_about(line.replay.moves))
        points += [each._replace(fork=line.fork) for each in found if each.last > (line.fork or 0)]
    # With help that wasn't noted, as in a game from before notes were kept, there is no telling whose moves they were.
    is_own = not undone and not (game.had_help and (game.peeked_by_undo or not game.notes.logs))
    shown = most_telling(points, list(map(curve_of, weighed)))
    curves = tuple(
        curve_of(weighings, [each for each in shown if each.fork == line.fork])
        for line, weighings in zip(lines, weighed, strict=True)
    )
    return Review(
        accuracy_of(standing, thrift) if is_own else None,
        shown,
        curves[0] or tuple(Scales(replay).plotted(0)),
        curves[1:],
        lines[0].advised,
        turning,
        win,
        thrift,
    )


def _lines_of(game: Played) -> list[_Line]:
    """The line that stands, and then each that was taken back after help."""
    history, notes = game.history, game.notes
    lines = [history.moves()]
    undone = [", ".join(history.lines + history.undone)] if game.had_help else []
    for moves in sorted(map(read_line, (*notes.logs, *undone)), key=len, reverse=True):
        if all(moves_in_common(moves, other) < len(moves) for other in lines):
            lines.append(moves)
    replays = [Replay(history.table_after(0), moves) for moves in lines]
    return [
        _Line(replay, notes.advised_in(replay), moves_in_common(replay.moves, lines[0]) if number else None)
        for number, replay in enumerate(replays)
    ]


def _points_of(
    line: _Line, weighings: Sequence[Weighing], turning: Turning | None
) -> tuple[list[Point], tuple[Move, ...]]:
    """With a win from the last position that was proved to have one."""
    scales = Scales(line.replay)
    points = _luck_joined([point for each in weighings for point in each.points], line.replay)
    for is_advised, run in groupby((each.stretch for each in weighings), lambda stretch: stretch.is_advised):
        if is_advised:
            stretches = list(run)
            points.append(scales.point_about(Kind.ADVISED, stretches[0].start, stretches[-1].end, stretches[-1]))
    if not turning or (start := turning.last_winnable) is None:
        return points, ()
    win = winning_line(line.replay[start], points)
    stretch = next((each.stretch for each in weighings if start in range(*each.stretch[:2])), None)
    if turning.is_exact and stretch and not stretch.is_advised:
        points.append(scales.point_about(Kind.LOSING, start, start + 1, stretch)._replace(better=win))
    return points, win


def _count_lost(line: _Line, weighings: Sequence[Weighing], points: Sequence[Point]) -> tuple[list[Point], Curve]:
    """With one deck, a game that was lost has more to learn from than its count."""
    replay, moves, variant = line.replay, len(line.replay.moves), line.replay[0].variant
    if not counts_draws(variant) and not replay[moves].won:
        return [], ()
    edges = [0, *(edge for advised in line.advised for edge in (advised.start, advised.stop)), moves]
    own = list(map(range, edges[::2], edges[1::2]))
    mistakes = [point for point in points if point.kind is Kind.MISTAKE]
    detours = [
        detour
        for detour in detours_in(replay, own)
        if not any(detour.start < mistake.last and mistake.move <= detour.end for mistake in mistakes)
    ]
    scales, shown = Scales(replay), []
    for start, end, _, better in costliest(variant, detours):
        stretch = next(each.stretch for each in weighings if each.stretch.end >= end)
        shown.append(scales.point_about(Kind.DETOUR, start, end, stretch)._replace(better=better))
    count = sum(count_of(variant, replay.moves[span.start : span.stop]) for span in own)
    return shown, thrift_curve(detours, count, moves)


def _luck_joined(points: Sequence[Point], replay: Replay) -> list[Point]:
    """Bad cards that came close together are one fall on the chart, and so one point."""
    kept: list[Point] = []
    for point in points:
        if kept and kept[-1].kind is point.kind is Kind.LUCK and point.move - kept[-1].last <= _CLOSE:
            played = tuple(replay.moves[kept[-1].move - 1 : point.last])
            run = kept[-1]._replace(last=point.last, after=point.after, played=played)
            if point.after < kept[-1].after and run.before > point.before:
                kept[-1] = run
                continue
        kept.append(point)
    return kept
