"""Short play where draws count: the cheapest way through the next few draws.

It looks about as far ahead as a careful player can, so its games are a target that can be met. The lines that it
compares have all made the same draws, and differ in the moves of cards that they made on the way.
"""

from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from bot.coach.count.estimate import moves_left
from bot.coach.knowledge import Knowledge, from_talon
from bot.coach.plans import turns_up
from bot.engine.count import counts_draws
from bot.solver.position import RESERVE, TALON, Position
from bot.solver.steps import BRIDGE, DRAWS, NO_PILE, TARGET, Mover, Step, Trail, after, unwound

_DRAWS_AHEAD, _DRAWS_IN_A_PLAN = 10, 4
_LINES_KEPT, _POSITIONS_A_DRAW = 6, 20


class _Line(NamedTuple):
    outlook: float  # what it has cost, and what is left
    order: int
    cost: int
    position: Position
    draws: int  # since it last played from the waste
    trail: Trail


def short_steps(knowledge: Knowledge) -> tuple[Step, ...]:
    """The start of the cheapest line. Empty if no move is worth making: on the first pass, that means to draw."""
    if not counts_draws(knowledge.variant):
        return ()
    search, position = _Search(knowledge), knowledge.position
    has_reserve = bool(position[RESERVE])
    lines = search.played_on([_Line(moves_left(position, search.hidden), 0, 0, position, 0, None)])
    two_passes = 2 * (len(position[TALON]) // knowledge.variant.draw + 1)
    for drawn in range(0 if knowledge.unseen_stock else two_passes):
        if drawn >= _DRAWS_AHEAD and _plan_in(lines[0], has_reserve):
            break
        lines = search.played_on([search.drawn(line) for line in lines])
    return _plan_in(lines[0], has_reserve)


def _plan_in(line: _Line, has_reserve: bool) -> tuple[Step, ...]:
    """As much of a line as is worth keeping to. It ends with a card home or out of the talon, so it can't circle."""
    steps, length, draws = unwound(line.trail), 0, 0
    for number, step in enumerate(steps, 1):
        draws += step[DRAWS]
        if length and draws > _DRAWS_IN_A_PLAN:
            break
        if has_reserve and turns_up(step):
            return tuple(steps[:number])
        if from_talon(step) or step[TARGET] == NO_PILE:
            length = number
    return tuple(steps[:length])


class _Search:
    def __init__(self, knowledge: Knowledge) -> None:
        self._mover = Mover(knowledge.variant)
        self.hidden = len(knowledge.hidden) - knowledge.unseen_stock  # in the reserve
        self._order = count(1)

    def drawn(self, line: _Line) -> _Line:
        tableau, top, talon, waste, wanted = line.position
        if not talon:
            return line
        position = tableau, top, talon, min(waste % len(talon) + self._mover.variant.draw, len(talon)), wanted
        return _Line(line.outlook + 1, line.order, line.cost + 1, position, line.draws + 1, line.trail)

    def played_on(self, leads: list[_Line]) -> list[_Line]:
        """The best of these lines, and of those that go on from them without a draw."""
        heapify(leads)
        met: dict[Position, _Line] = {}
        while leads and len(met) < _POSITIONS_A_DRAW:
            line = heappop(leads)
            if met.setdefault(line.position, line) is not line:
                continue
            for step in self._steps(line):
                position, cost = after(line.position, step), line.cost + 1
                outlook, draws = cost + moves_left(position, self.hidden), line.draws - step[DRAWS]
                heappush(leads, _Line(outlook, next(self._order), cost, position, draws, (step, line.trail)))
        return sorted(met.values())[:_LINES_KEPT]

    def _steps(self, line: _Line) -> list[Step]:
        tableau, top, talon, waste, wanted = line.position
        shown = talon[:waste][-1:]
        steps = []
        for step in self._mover.steps((tableau, top, shown, len(shown), wanted), shuffles=False):
            kind, card, _, _, target, _ = step
            onto_unknown = self.hidden and target != NO_PILE and not tableau[target]
            if not onto_unknown and kind != BRIDGE:
                steps.append((kind, card, NO_PILE, waste - 1, target, line.draws) if from_talon(step) else step)
        return steps
