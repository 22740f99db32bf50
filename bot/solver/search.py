"""The solver's answers: winnable, with a line that the engine has replayed; unwinnable; or unknown."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.engine.moves import Move
from bot.engine.table import Table
from bot.search.solver import Verdict
from bot.solver.beam import shorten
from bot.solver.lines import moves_of
from bot.solver.position import position_of
from bot.solver.steps import Step
from bot.solver.sweep import Sweep

__all__ = ["Verdict", "collector_paused", "solve"]

MOST_BYTES = 220_000_000  # a search that would hold more gives up
_SEARCH_SHARE = 0.96  # the rest of the time is for replaying the line and freeing memory


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()


def solve(table: Table, seconds: float) -> Solution:
    """Decides a position in about this much CPU time at most. The line is the first found, and can be very long."""
    return _solution(table, *_decide(table, _deadline(seconds)))


def solve_short(table: Table, seconds: float) -> Solution:
    """The same verdict, with a line short enough to show if time remains to find one."""
    deadline = _deadline(seconds)
    verdict, win = _decide(table, deadline)
    search = shorten(table.variant, position_of(table), win)
    try:
        while time.process_time() < deadline:
            next(search)
    except StopIteration as end:
        win = end.value
    return _solution(table, verdict, win)


def _deadline(seconds: float) -> float:
    return time.process_time() + _SEARCH_SHARE * seconds


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search makes no cycles, so looking for them among its millions of tuples is wasted time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@collector_paused()
def _decide(table: Table, deadline: float) -> tuple[Verdict, list[Step]]:
    dives = Sweep(table.variant).dives(position_of(table))
    try:
        while next(dives) < MOST_BYTES and time.process_time() < deadline:
            pass
    except StopIteration as end:
        return (Verdict.UNWINNABLE, []) if end.value is None else (Verdict.WINNABLE, end.value)
    return Verdict.UNKNOWN, []


def _solution(table: Table, verdict: Verdict, win: list[Step]) -> Solution:
    line = moves_of(table, win)
    if verdict is Verdict.WINNABLE and not table.play_all(line).won:
        raise RuntimeError("The solver's line doesn't win in the engine.")
    return Solution(verdict, line)
