"""What the solver, which sees every card, can prove about a game: whether it is lost, which move lost it, and a win."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.history import History, read_line
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.review.points import Point, PointKind, TurningPoint
from bot.review.replay import AsPlayed, Replay
from bot.search.native import COMPILED
from bot.search.solver import Verdict, solve, solve_short

# These are CPU seconds. A player who asks for a hint or a check wants the verdict, and will wait for it.
ANSWER_SECONDS = 4.0  # for one position
SEARCH_SECONDS = 10.0  # for a check, with its search for the losing step
REVIEW_SECONDS = 0.8 if COMPILED else SEARCH_SECONDS  # for the same search in a review, which has much else to say

# The share of a search's time that one position may take: a position that decides the answer, and any other.
_LONG_LOOK, _PROBE = 0.4, 0.07


class Checked(NamedTuple):
    """The answer to `/check`. All but the verdict are about a game that is lost."""

    verdict: Verdict
    turning: TurningPoint = TurningPoint(None, None)
    table: Table | None = None  # the last position proven winnable
    next_step: AsPlayed | None = None  # what the player did there


class TimeBudget:
    """The CPU time that a search through a game's positions has left."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.thread_time() + seconds

    def verdict(self, table: Table, share: float) -> Verdict:
        """With no time left the solver still makes one dive, which settles many positions."""
        return solve(table, min(share * self._seconds, self._deadline - time.thread_time())).verdict


def check_game(history: History, known: TurningPoint | None = None) -> Checked:
    """`known` is what an earlier check proved about these same moves."""
    clock = TimeBudget(SEARCH_SECONDS)
    if not known and (verdict := clock.verdict(history.table, _LONG_LOOK)) is not Verdict.UNWINNABLE:
        return Checked(verdict)
    tables = Replay.of(history)
    turning = known or find_turning(tables, len(tables) - 1, clock)
    if (last := turning.last_winnable) is None:
        return Checked(Verdict.UNWINNABLE, turning)
    return Checked(Verdict.UNWINNABLE, turning, tables[last], tables.as_played(last, last + 1))


def turning_of(tables: Replay) -> TurningPoint:
    """What a review can prove about a game that was not won."""
    clock, end = TimeBudget(REVIEW_SECONDS), len(tables) - 1
    if (verdict := clock.verdict(tables[end], _LONG_LOOK)) is Verdict.WINNABLE:
        return TurningPoint(end, None)
    return find_turning(tables, end if verdict is Verdict.UNWINNABLE else None, clock)


def find_turning(tables: Replay, lost: int | None, clock: TimeBudget) -> TurningPoint:
    """Bisects for the last winnable position of a game whose final position is not proven winnable.

    Every position before a winnable one is winnable, and every position after a lost one is lost.
    """
    winnable, end = -1, len(tables) - 1
    unproven = end
    while unproven - winnable > 1 or unproven not in (lost, end):
        is_last_look = unproven - winnable == 1  # the position that decides which move is named gets more time
        probe = unproven if is_last_look else (winnable + unproven) // 2
        verdict = clock.verdict(tables[probe], _LONG_LOOK if is_last_look else _PROBE)
        if verdict is Verdict.WINNABLE:
            winnable = probe
            if is_last_look:
                unproven = end if lost is None else lost
        elif verdict is Verdict.UNWINNABLE:
            unproven = lost = probe
        elif is_last_look:
            break
        else:
            unproven = probe
    return TurningPoint(None if winnable < 0 else winnable, lost)


def winning_line(table: Table, points: Sequence[Point], patience: float = ANSWER_SECONDS) -> tuple[Move, ...]:
    """The win that a review shows from a table, or nothing if none is found.

    Where the review has already named a winning move, the line starts with it. Where a mistake was made, the line
    starts with the better plan if that wins, and never with the mistake. `patience` is the CPU time for trying that.
    """
    if named := named_win(table, points):
        return named
    mistakes = (each for each in points if each.kind is PointKind.MISTAKE and each.table == table)
    if not (mistake := next(mistakes, None)):
        return solve_short(table, ANSWER_SECONDS).line
    reached = table.play_all(mistake.better)
    if (rest := solve_short(reached, patience).line) or reached.won:
        return mistake.better + rest
    line = solve_short(table, ANSWER_SECONDS).line
    return () if line[: len(mistake.played)] == mistake.played else line


def named_win(table: Table, points: Sequence[Point]) -> tuple[Move, ...]:
    """The win that a losing step's page names from this table, if there is such a page."""
    return next((each.better for each in points if each.kind is PointKind.LOSING and each.table == table), ())


def turns_since(history: History, position: int) -> tuple[int, list[Move]]:
    """How many commands to undo to get back to a position, and which moves of the earliest to then play again."""
    turns, start = 0, history.move_count
    line: list[Move] = []
    while start > position:
        turns += 1
        line = read_line(history.lines[-turns])
        start -= len(line)
    return turns, line[: position - start]


def rewound(history: History, position: int) -> History:
    """The game after so many moves, even if that is in the middle of a command."""
    turns, kept = turns_since(history, position)
    return history.undo(turns).play(kept) if kept else history.undo(turns)
