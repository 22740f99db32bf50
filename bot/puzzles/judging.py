"""Judging a line of moves in a puzzle. Any line that meets the goal solves it, and a miss is always proved."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.coach.ending import find_win
from bot.engine.history import History
from bot.engine.moves import DRAW, Area, Draw, Move
from bot.engine.position import Position
from bot.engine.table import Table
from bot.puzzles.plain import is_routine
from bot.puzzles.puzzle import Goal, Puzzle, card_moves
from bot.puzzles.search import Search, is_a_gain
from bot.review.evaluation import chance_kept
from bot.solver.position import position_of
from bot.solver.search import Verdict

_STUCK_WITHIN, _LOST_WITHIN = 1_500, 30_000  # positions


class State(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    MISSED = "missed"


class Judgement(NamedTuple):
    state: State
    standing: int  # how many of the line's moves are played. Those after the move that ends the puzzle are not.


class _Stop(NamedTuple):
    """Where a line is judged: after a card move, or after draws that lead to none."""

    standing: int
    table: Table
    card_moves: int  # since the puzzle's start


def judge(puzzle: Puzzle, made: Sequence[Move], line: Sequence[Move]) -> Judgement:
    """Judges a legal `line`. The moves already `made` before it left the puzzle open."""
    start = _Stop(0, puzzle.table.play_all(made), card_moves(made))
    search, stops = Search(puzzle.table.variant, Goal.RESERVE), [start]
    for stop in _stops(start, line):
        if _meets_goal(puzzle, stops[-1], stop):
            is_enough = puzzle.to_beat is None or _is_better(puzzle, puzzle.to_beat, (*made, *line[: stop.standing]))
            return Judgement(State.SOLVED if is_enough else State.MISSED, stop.standing)
        stops.append(stop)
        if puzzle.goal is Goal.RESERVE and stop.card_moves >= puzzle.length:
            break
    if _is_open(puzzle, search, stops[-1]):
        return Judgement(State.OPEN, len(line))
    first = bisect_left(stops, True, 1, len(stops) - 1, key=lambda stop: not _is_open(puzzle, search, stop))
    return Judgement(State.MISSED, stops[first].standing)


def _stops(start: _Stop, line: Sequence[Move]) -> Iterator[_Stop]:
    _, table, made = start
    for standing, (move, following) in enumerate(zip(line, [*line[1:], None], strict=True), 1):
        table, made = table.play(move), made + (move != DRAW)
        leads_on = isinstance(following, Draw) or (following is not None and following.source is Area.WASTE)
        if move != DRAW or not leads_on:
            yield _Stop(standing, table, made)


def _meets_goal(puzzle: Puzzle, before: _Stop, stop: _Stop) -> bool:
    if puzzle.goal is not Goal.WIN:
        return len(stop.table.reserve) < len(puzzle.table.reserve)
    end = position_of(stop.table)
    return is_a_gain(position_of(before.table), end) and is_routine(stop.table.variant, end)


def _is_better(puzzle: Puzzle, to_beat: float, line: tuple[Move, ...]) -> bool:
    """The review's own plan always counts as better, and so does a plan that the coach can't judge."""
    return line == puzzle.line or (chance := chance_after(puzzle, line)) is None or chance > to_beat


def chance_after(puzzle: Puzzle, line: Sequence[Move]) -> float | None:
    return chance_kept(History.begin(Position(puzzle.table)).play(line))


def _is_open(puzzle: Puzzle, search: Search, stop: _Stop) -> bool:
    variant, position = stop.table.variant, position_of(stop.table)
    if puzzle.goal is Goal.RESERVE:
        return search.within(position, puzzle.length - stop.card_moves) is not None
    if puzzle.goal is Goal.BETTER:
        return not search.dead_end(position, _STUCK_WITHIN)
    if is_routine(variant, position) or (verdict := find_win(variant, position)[0]) is Verdict.WINNABLE:
        return True
    # The solver can run out of dives in a small dead end.
    return verdict is Verdict.UNKNOWN and not Search(variant, Goal.WIN).dead_end(position, _LOST_WITHIN)
