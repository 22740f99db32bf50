"""Turning steps into the engine's moves."""

from collections.abc import Iterable, Iterator

from bot.engine.moves import DRAW, Area, Draw, Move, Pile, Transfer
from bot.engine.table import Table
from bot.solver.position import TABLEAU, Position, card_of, position_of
from bot.solver.steps import DRAWS, NO_PILE, RESERVE_BUILD, TALON_SPACE, Mover, Step, after


def moves_of(table: Table, steps: Iterable[Step]) -> tuple[Move, ...]:
    return line_of(position_of(table), table.base, steps)


def line_of(position: Position, base: int, steps: Iterable[Step]) -> tuple[Move, ...]:
    line: list[Move] = []
    for step in steps:
        line += [*[DRAW] * step[DRAWS], _transfer(position, base, step)]
        position = after(position, step)
    return tuple(line)


def steps_in(mover: Mover, position: Position, base: int, line: Iterable[Move]) -> Iterator[Step]:
    """The steps of a line, without their draws, for as long as it can be played here."""
    for move in line:
        tableau, reserve, talon, waste, wanted = position
        if isinstance(move, Draw):
            start = 0 if waste == len(talon) else waste
            position = tableau, reserve, talon, min(start + mover.variant.draw, len(talon)), wanted
            continue
        steps = (step for step in mover.steps(position) if not step[DRAWS])
        if not (step := next((step for step in steps if _transfer(position, base, step) == move), None)):
            return
        yield step
        position = after(position, step)


def _transfer(position: Position, base: int, step: Step) -> Transfer:
    kind, card, source, index, pile, _ = step
    target: Pile = Area.FOUNDATION if pile == NO_PILE else pile
    if source != NO_PILE:
        return Transfer(source, target, len(position[TABLEAU][source]) - index)
    if kind > TALON_SPACE:
        return Transfer(Area.FOUNDATION, target, card=card_of(card, base))
    return Transfer(Area.RESERVE if kind <= RESERVE_BUILD else Area.WASTE, target)
