"""Turning steps into the engine's moves."""

from collections.abc import Iterable

from bot.engine.moves import DRAW, Area, Move, Pile, Transfer
from bot.engine.table import Table
from bot.solver.position import TABLEAU, card_of, position_of
from bot.solver.steps import NO_PILE, RESERVE_BUILD, TALON_SPACE, Step, after


def moves_of(table: Table, steps: Iterable[Step]) -> tuple[Move, ...]:
    moves: list[Move] = []
    position = position_of(table)
    for step in steps:
        kind, card, source, index, pile, draws = step
        target: Pile = Area.FOUNDATION if pile == NO_PILE else pile
        if source != NO_PILE:
            moves.append(Transfer(source, target, len(position[TABLEAU][source]) - index))
        elif kind <= RESERVE_BUILD:
            moves.append(Transfer(Area.RESERVE, target))
        elif kind <= TALON_SPACE:
            moves += [*[DRAW] * draws, Transfer(Area.WASTE, target)]
        else:
            moves.append(Transfer(Area.FOUNDATION, target, card=card_of(card, table.base)))
        position = after(position, step)
    return tuple(moves)
