"""The coach playing a whole game. The table is only ever shown to it as a view."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.coach.decision import USUAL, Decision, Style, decide, moves_for, polished
from bot.coach.judge import Judge
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.search.position import seen_position


class CoachedPlan(NamedTuple):
    decision: Decision
    line: tuple[Move, ...]
    table: Table  # once the line has been played


def coached_game(table: Table, style: Style = USUAL) -> Iterator[CoachedPlan]:
    """It ends with a win, or with a turn whose line is empty. It makes the plans that `advise` makes, without words."""
    while not table.won:
        position = seen_position(table.view())
        decision = polished(position, decide(position, Judge(position), style))
        table = table.play_all(line := moves_for(position, decision))
        yield CoachedPlan(decision, line, table)
        if not line:
            return


def coached_line(table: Table, style: Style = USUAL) -> tuple[Move, ...]:
    return tuple(move for turn in coached_game(table, style) for move in turn.line)
