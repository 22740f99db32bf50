"""Turning the search's steps into the engine's moves, and back."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.moves import DRAW, Area, Move, Pile, Transfer
from bot.search.position import Position
from bot.search.steps import NO_PILE, Step, StepKind


def line_of(position: Position, steps: Sequence[Step]) -> tuple[Move, ...]:
    line: list[Move] = []
    for before, step in zip(position.along(steps), steps, strict=False):
        line += [DRAW] * step.draws
        if step.kind is not StepKind.DRAW:
            line.append(_transfer(before, step))
    return tuple(line)


def steps_in(position: Position, line: Iterable[Move]) -> Iterator[Step]:
    """The steps of a line, for as long as it can be played here. Draws at its end are left out."""
    draws = 0
    for move in line:
        if move == DRAW:
            position, draws = position.drawn(), draws + 1
            continue
        step = next((each for each in position.steps() if not each.draws and _is_same(position, each, move)), None)
        if step is None:
            return
        if step.into_space and isinstance(move, Transfer) and isinstance(move.target, int):
            step = step._replace(target=move.target)
        yield step._replace(draws=draws) if step.from_talon else step
        position, draws = position.after(step), 0 if step.from_talon else draws


def _is_same(position: Position, step: Step, move: Move) -> bool:
    """The search lists only the first of several spaces, and a player may use any of them."""
    if step.into_space and isinstance(move, Transfer) and isinstance(move.target, int):
        return not position.tableau[move.target] and _transfer(position, step._replace(target=move.target)) == move
    return _transfer(position, step) == move


def _transfer(position: Position, step: Step) -> Transfer:
    target: Pile = Area.FOUNDATION if step.target == NO_PILE else step.target
    if step.source != NO_PILE:
        return Transfer(step.source, target, len(position.tableau[step.source]) - step.place)
    if step.from_home:
        return Transfer(Area.FOUNDATION, target, card=position.card(step.card))
    return Transfer(Area.RESERVE if step.from_reserve else Area.WASTE, target)
