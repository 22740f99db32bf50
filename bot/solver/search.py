import time
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.moves import Move
from bot.engine.table import Table
from bot.solver.lines import moves_of
from bot.solver.position import position_of
from bot.solver.steps import Mover
from bot.solver.sweep import sweep


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()


def solve(table: Table, seconds: float) -> Solution:
    if table.won:
        return Solution(Verdict.WINNABLE)
    end = time.process_time() + seconds
    search = sweep(Mover(table.variant), position_of(table))
    try:
        while time.process_time() < end:
            next(search)
    except StopIteration as stop:
        if stop.value is None:
            return Solution(Verdict.UNWINNABLE)
        return Solution(Verdict.WINNABLE, moves_of(table, stop.value))
    return Solution(Verdict.UNKNOWN)


def solve_short(table: Table, seconds: float) -> Solution:
    return solve(table, seconds)
