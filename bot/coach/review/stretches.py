"""A game cut at each card that turned up. Within a stretch nothing new was learned, so it is one decision."""

from typing import NamedTuple

from bot.engine.history import History
from bot.engine.moves import Move
from bot.engine.table import Table

_KNOWN_BY_ELIMINATION = 2  # a reserve this short hides nothing


class Stretch(NamedTuple):
    start: int  # how many moves came before it
    table: Table
    moves: tuple[Move, ...]


def hides_nothing(table: Table) -> bool:
    return len(table.reserve) <= _KNOWN_BY_ELIMINATION


def stretches_of(history: History) -> list[Stretch]:
    """The last one runs to the end of the game, and may hold no move."""
    moves, table = history.moves(), history.table_after(0)
    starts = {0: table}
    for played, move in enumerate(moves, 1):
        before, table = table, table.play(move)
        if len(table.reserve) < len(before.reserve) and not hides_nothing(before):
            starts[played] = table
    ends = [*list(starts)[1:], len(moves)]
    return [Stretch(start, starts[start], tuple(moves[start:end])) for start, end in zip(starts, ends, strict=True)]
