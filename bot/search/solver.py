"""The solver's answers: winnable, with a line that the engine has replayed; unwinnable; or unknown."""

import threading
import time
from contextlib import nullcontext
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.moves import Move
from bot.engine.table import Table
from bot.search.limit import Limit
from bot.search.lines import line_of
from bot.search.native import affordable, core
from bot.search.position import Position, position_of
from bot.search.steps import Steps

# Most positions are decided in a small table. Starting again in a larger table wastes little, and saves much memory.
# Each round gives so many positions to an easier game, and then so much room to the real game.
_ROUNDS = ((0, 12_000), (12_000, 200_000), (800_000, 3_300_000))
_LARGEST_TABLES = threading.BoundedSemaphore(3)  # each takes 40 MB; waiting for one uses up no CPU time
_LONGEST_LINE = 4_000  # in steps
_POSITIONS_BETWEEN_CLOCKS = 10_000
_SEARCH_SHARE = 0.96  # the rest of the time is for replaying the line and freeing memory
_BEAM_WIDTH, _BEAM_ROOM = 120, 400_000


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()


def solve(table: Table, seconds: float) -> Solution:
    """Decides a table in about this much CPU time at most. The line is the first found, and can be long."""
    return solve_within(table, Limit(seconds=_SEARCH_SHARE * seconds))


def solve_within(table: Table, limit: Limit) -> Solution:
    return _replayed(table, *find_win(position_of(table), limit))


def solve_short(table: Table, seconds: float) -> Solution:
    """The same verdict, with a line that is short enough to show."""
    verdict, win = find_win(position := position_of(table), Limit(seconds=_SEARCH_SHARE * seconds))
    return _replayed(table, verdict, shortened(position, win, draws_count=True))


def find_win(position: Position, limit: Limit, *, merge_twins: bool = True) -> tuple[Verdict, Steps]:
    """For a position with no hidden card."""
    deadline, left = time.thread_time() + limit.seconds, limit.positions
    for easier_positions, room in _ROUNDS:
        if easier_positions and (easier := _searched_easier_game(position, min(easier_positions, left / 2), deadline)):
            if easier.is_lost():
                return Verdict.UNWINNABLE, ()
            left -= easier.searched()
            del easier  # frees its table
        with _LARGEST_TABLES if room == _ROUNDS[-1][1] else nullcontext():
            solver = _solver(position, max(1, int(min(room, left))), merge_twins)
            while not solver.advance(affordable(_POSITIONS_BETWEEN_CLOCKS)):
                if time.thread_time() >= deadline:
                    return Verdict.UNKNOWN, ()
            if (win := solver.win()) is not None:
                return Verdict.WINNABLE, win
            left -= solver.searched()
            tried_everything, is_proof = solver.tried_everything(), solver.is_proof()
            del solver  # frees its table
        if tried_everything and is_proof:
            return Verdict.UNWINNABLE, ()
        if tried_everything:
            return find_win(position, Limit(max(1, left), deadline - time.thread_time()), merge_twins=False)
        if left <= 0:
            break
    return Verdict.UNKNOWN, ()


def _searched_easier_game(position: Position, positions: float, deadline: float) -> "core.EasierGame | None":
    if not core.suits_spares_game(position.variant):
        return None
    easier = core.SparesGame(core.Board(position, len(position.talon)), int(positions))
    while easier.searched() < positions and time.thread_time() < deadline:
        if easier.advance(min(int(positions), affordable(_POSITIONS_BETWEEN_CLOCKS))):
            break
    return easier


def _solver(position: Position, room: int, merge_twins: bool) -> "core.Solver":
    board = core.Board(position, _LONGEST_LINE)
    solver = core.Solver(board, room, _LONGEST_LINE, merge_twins)
    if room > _ROUNDS[0][1] and core.suits_gaps_game(position.variant):
        solver.consult(core.GapsGame(board, room // 8))
    return solver


def shortened(position: Position, win: Steps, *, draws_count: bool) -> Steps:
    """A win that is no longer than the given win."""
    if not win:
        return win
    width = affordable(_BEAM_WIDTH) // position.variant.decks**2 + 1
    while width:  # along a very long win, only a narrow beam fits in the room
        if shorter := core.Beam(core.Board(position, 2 * len(win)), win, width, draws_count, _BEAM_ROOM).shorter_win():
            return shorter
        width //= 4
    return win


def _replayed(table: Table, verdict: Verdict, win: Steps) -> Solution:
    line = line_of(position_of(table), win)
    if verdict is Verdict.WINNABLE and not table.play_all(line).won:
        raise RuntimeError("The solver's line doesn't win in the engine.")
    return Solution(verdict, line)
