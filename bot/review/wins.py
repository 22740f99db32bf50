"""The win that a review shows from a position. It sees the face-down cards."""

import time
from collections.abc import Iterable

from bot.engine.moves import Move
from bot.engine.table import Table
from bot.review.points import Kind, Point
from bot.review.proof import ANSWER_SECONDS
from bot.solver.search import solve_short


def winning_line(table: Table, points: Iterable[Point]) -> tuple[Move, ...]:
    """Where a mistake was made, it starts with the better plan or, failing that, not with the mistake. May be empty."""
    mistake = next((each for each in points if each.kind is Kind.MISTAKE and each.table == table), None)
    if not mistake:
        return solve_short(table, ANSWER_SECONDS).line
    deadline, reached = time.process_time() + ANSWER_SECONDS, table.play_all(mistake.better)
    if (rest := solve_short(reached, ANSWER_SECONDS / 2).line) or reached.won:
        return mistake.better + rest
    line = solve_short(table, deadline - time.process_time()).line
    return () if line[: len(mistake.played)] == mistake.played else line
