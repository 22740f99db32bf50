"""The coach's searches. They run in a worker, so they take and return plain values."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.engine.history import History, read_line
from bot.engine.moves import Draw, Move
from bot.engine.table import Table
from bot.solver.search import Verdict, solve, solve_short

# CPU seconds: for the position that was asked about, and for each probe into the game's past.
ANSWER_SECONDS = 4.0
PROBE_SECONDS = 0.7


class Turning(NamedTuple):
    """What was proved about a row of positions, each reached from the one before."""

    last_winnable: int | None
    first_lost: int | None


class Checked(NamedTuple):
    verdict: Verdict
    lines_back: int | None = None  # how far to undo, to a position proven winnable


class Reviewed(NamedTuple):
    turning: Turning  # counted in moves
    table: Table  # the last position proven winnable
    line: tuple[Move, ...]  # a win from there; empty if there is none to show


def check_game(history: History) -> Checked:
    verdict = solve(history.table, ANSWER_SECONDS).verdict
    if verdict is not Verdict.UNWINNABLE:
        return Checked(verdict)
    tables = list(accumulate(map(read_line, history.lines), Table.play_all, initial=history.table_after(0)))
    last = find_turning(tables, lost=len(tables) - 1).last_winnable
    return Checked(verdict, None if last is None else len(history.lines) - last)


def review_game(history: History) -> Reviewed:
    tables = list(accumulate(history.moves(), Table.play, initial=history.table_after(0)))
    end = len(tables) - 1
    match solve(tables[end], ANSWER_SECONDS).verdict:
        case Verdict.WINNABLE:
            turning = Turning(end, None)
        case verdict:
            turning = find_turning(tables, lost=end if verdict is Verdict.UNWINNABLE else None)
    if turning.last_winnable is None:
        return Reviewed(turning, tables[0], ())
    table = tables[turning.last_winnable]
    return Reviewed(turning, table, solve_short(table, ANSWER_SECONDS).line)


def find_turning(tables: Sequence[Table], lost: int | None) -> Turning:
    """Bisect for the last winnable position, given that the final one is not proven so.

    Every position before a winnable one is winnable, and every position after a lost one is lost.
    """
    winnable, unproven = -1, len(tables) - 1
    while unproven - winnable > 1:
        middle = (winnable + unproven) // 2
        verdict = solve(tables[middle], PROBE_SECONDS).verdict
        if verdict is Verdict.WINNABLE:
            winnable = middle
        else:
            unproven = middle
            lost = middle if verdict is Verdict.UNWINNABLE else lost
    if lost != unproven and unproven < len(tables) - 1:  # only the position that names the step gets a longer look
        verdict = solve(tables[unproven], ANSWER_SECONDS).verdict
        winnable = unproven if verdict is Verdict.WINNABLE else winnable
        lost = unproven if verdict is Verdict.UNWINNABLE else lost
    return Turning(None if winnable < 0 else winnable, lost)


def first_step(line: Sequence[Move]) -> Sequence[Move]:
    """A line's first move of cards, with the draws that lead up to it."""
    return line[: next((place for place, move in enumerate(line, 1) if not isinstance(move, Draw)), len(line))]
