"""Judging a line of moves in a puzzle. Any line that meets the goal solves it, and a miss is always proved."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.engine.history import History
from bot.engine.moves import DRAW, Area, Draw, Move
from bot.engine.position import StartingPosition
from bot.engine.table import Table
from bot.puzzles.goals import left_to_turn_up, ways_to
from bot.puzzles.puzzle import Goal, Puzzle, card_moves
from bot.review.evaluation import chance_kept
from bot.search.habits import is_routine
from bot.search.limit import Limit
from bot.search.position import position_of
from bot.search.solver import Verdict, find_win
from bot.search.ways import TooLong, Ways, turning_up

_STUCK, _LOST = Ways(turning_up, 1_500), Limit(positions=150_000)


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
    stops = [start]
    for stop in _stops(start, line):
        if _meets_goal(puzzle, stops[-1], stop):
            is_solved = _is_good_enough(puzzle, stop, (*made, *line[: stop.standing]))
            return Judgement(State.SOLVED if is_solved else State.MISSED, stop.standing)
        stops.append(stop)
        if puzzle.limit and stop.card_moves >= puzzle.limit:
            break
    if _is_open(puzzle, stops[-1]):
        return Judgement(State.OPEN, len(line))
    first = bisect_left(stops, True, 1, len(stops) - 1, key=lambda stop: not _is_open(puzzle, stop))
    return Judgement(State.MISSED, stops[first].standing)


def _stops(start: _Stop, line: Sequence[Move]) -> Iterator[_Stop]:
    _, table, made = start
    for standing, (move, following) in enumerate(zip(line, [*line[1:], None], strict=True), 1):
        table, made = table.play(move), made + (move != DRAW)
        leads_on = isinstance(following, Draw) or (following is not None and following.source is Area.WASTE)
        if move != DRAW or not leads_on:
            yield _Stop(standing, table, made)


def _meets_goal(puzzle: Puzzle, before: _Stop, stop: _Stop) -> bool:
    table = stop.table
    if card := puzzle.card:
        return max(table.foundations[card.suit]) > table.view().height_under(card)
    match puzzle.goal:
        case Goal.CLEAR:
            return not table.reserve
        case Goal.ONLY_MOVE:
            return _is_a_gain(before.table, table)
        case Goal.WIN:
            return _is_a_gain(before.table, table) and is_routine(position_of(table))
    return left_to_turn_up(table) < left_to_turn_up(puzzle.table)


def _is_a_gain(before: Table, after: Table) -> bool:
    """Whether a card left the reserve or the stock, or a space opened.

    A win ends only on such a move, so that the player sees what the moves before it were for.
    """
    was, now = position_of(before), position_of(after)
    opens_space = now.tableau.count(b"") > was.tableau.count(b"")
    return opens_space or now.talon != was.talon or now.left_to_turn_up < was.left_to_turn_up


def _is_good_enough(puzzle: Puzzle, stop: _Stop, line: tuple[Move, ...]) -> bool:
    """Two goals are judged by how they are met."""
    if puzzle.goal is Goal.ONLY_MOVE:
        return _is_open(puzzle, stop)
    if (to_beat := puzzle.to_beat) is None:
        return True
    # The review's own plan always counts as better, and so does a plan that the coach can't judge.
    return line == puzzle.line or (chance := chance_after(puzzle, line)) is None or chance > to_beat


def chance_after(puzzle: Puzzle, line: Sequence[Move]) -> float | None:
    return chance_kept(History.begin(StartingPosition(puzzle.table)).play(line))


def _is_open(puzzle: Puzzle, stop: _Stop) -> bool:
    position = position_of(stop.table)
    if puzzle.limit:
        try:
            return ways_to(puzzle).within(position, puzzle.limit - stop.card_moves) is not None
        except TooLong:
            return True
    if puzzle.goal is Goal.BETTER:
        return not _STUCK.is_dead_end(position)
    return find_win(position, _LOST)[0] is not Verdict.UNWINNABLE
