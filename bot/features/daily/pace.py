"""The row of coloured squares in a shared result. It gives away nothing about the cards.

Each square is a tenth of the cards. Its colour compares the moves that the player took to get them home with par's
game.
"""

from collections.abc import Sequence
from itertools import pairwise

from bot.engine.count import count_of
from bot.engine.history import History
from bot.engine.moves import Move
from bot.engine.table import Table

SQUARES = 10
AHEAD, LEVEL, BEHIND, FAR_BEHIND, NOT_REACHED = "🟦🟩🟨🟧⬛"


def pace(history: History, par_line: Sequence[Move], par: int) -> str:
    """If par's game wasn't saved, each tenth is compared with a tenth of par."""
    start, moves = history.table_after(0), history.moves()
    pars: Sequence[float] = _stretches(start, par_line) or [par / SQUARES] * SQUARES
    squares = (
        _square(own - pars_own, par / SQUARES) for own, pars_own in zip(_stretches(start, moves), pars, strict=False)
    )
    return "".join(squares).ljust(SQUARES, NOT_REACHED)


def _stretches(table: Table, moves: Sequence[Move]) -> list[int]:
    """The count that each tenth took, as far as the game got."""
    ends = [0]
    for played, move in enumerate(moves, 1):
        table = table.play(move)
        if table.home * SQUARES >= len(ends) * table.variant.cards:
            ends.append(played)
    return [count_of(table.variant, moves[first:last]) for first, last in pairwise(ends)]


def _square(over: float, usual: float) -> str:
    if abs(over) <= usual / 10:
        return LEVEL
    return AHEAD if over < 0 else BEHIND if over <= usual / 2 else FAR_BEHIND
