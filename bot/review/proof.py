"""What the solver, which sees every card, can prove about a game: whether it is lost, and which move lost it."""

import time
from typing import NamedTuple

from bot.engine.history import History, read_line
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.review.replay import Replay
from bot.solver.search import Verdict, solve

# CPU seconds: for the position that was asked about, for each probe into the game's past, and for all of them.
ANSWER_SECONDS = 4.0
PROBE_SECONDS = 0.7
SEARCH_SECONDS = 10.0
_LEAST_FOR_PROOF = 2.0


class Turning(NamedTuple):
    """What was proved about a row of positions, each reached from the one before."""

    last_winnable: int | None
    first_lost: int | None

    @property
    def is_exact(self) -> bool:
        return self.last_winnable is not None and self.first_lost == self.last_winnable + 1


class Checked(NamedTuple):
    verdict: Verdict
    turning: Turning = Turning(None, None)  # counted in moves, if the game is lost
    table: Table | None = None  # the last position proven winnable


def check_game(history: History, known: Turning | None = None) -> Checked:
    """`known` is what an earlier check proved about these same moves."""
    deadline = time.process_time() + SEARCH_SECONDS
    if not known and (verdict := _verdict(history.table, ANSWER_SECONDS, deadline)) is not Verdict.UNWINNABLE:
        return Checked(verdict)
    tables = Replay(history.table_after(0), history.moves())
    turning = known or find_turning(tables, len(tables) - 1, deadline)
    return Checked(
        Verdict.UNWINNABLE, turning, None if turning.last_winnable is None else tables[turning.last_winnable]
    )


def turning_of(tables: Replay, spent: float) -> Turning:
    """For a review, in whatever time it has not `spent` on weighing."""
    deadline, end = time.process_time() + max(_LEAST_FOR_PROOF, SEARCH_SECONDS - spent), len(tables) - 1
    if (verdict := _verdict(tables[end], ANSWER_SECONDS, deadline)) is Verdict.WINNABLE:
        return Turning(end, None)
    return find_turning(tables, end if verdict is Verdict.UNWINNABLE else None, deadline)


def find_turning(tables: Replay, lost: int | None, deadline: float = float("inf")) -> Turning:
    """Bisect for the last winnable position, given that the final one is not proven so.

    Every position before a winnable one is winnable, and every position after a lost one is lost.
    """
    winnable, end = -1, len(tables) - 1
    unproven = end
    while unproven - winnable > 1 or unproven not in (lost, end):
        is_last_look = unproven - winnable == 1  # only the position that names the step gets a longer one
        probe = unproven if is_last_look else (winnable + unproven) // 2
        verdict = _verdict(tables[probe], ANSWER_SECONDS if is_last_look else PROBE_SECONDS, deadline)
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
    return Turning(None if winnable < 0 else winnable, lost)


def _verdict(table: Table, seconds: float, deadline: float) -> Verdict:
    """With no time left the solver still makes one dive, which settles many positions."""
    return solve(table, min(seconds, deadline - time.process_time())).verdict


def turns_since(history: History, position: int) -> tuple[int, list[Move]]:
    """How many lines reach beyond so many moves, and the moves of the first such line that don't."""
    turns, start = 0, history.move_count
    line: list[Move] = []
    while start > position:
        turns += 1
        line = read_line(history.lines[-turns])
        start -= len(line)
    return turns, line[: position - start]


def rewound(history: History, position: int) -> History:
    """The game after so many moves, even if that is in the middle of a line."""
    turns, kept = turns_since(history, position)
    return history.undo(turns).play(kept) if kept else history.undo(turns)
