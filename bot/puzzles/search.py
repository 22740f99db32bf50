"""The searches behind a puzzle. They skip no kind of move, and are bounded by counts, so any machine agrees."""

import math
from collections.abc import Iterator

from bot.engine.variants import Variant
from bot.puzzles.plain import is_routine
from bot.puzzles.puzzle import Goal
from bot.solver.position import RESERVE, TABLEAU, TALON, WASTE_SIZE, Position, is_won, layout, reach_mask
from bot.solver.steps import LAST_HOME, RESERVE_BUILD, RESERVE_HOME, WHOLE_PILE, Mover, Step, after

_TURNING_UP = frozenset({RESERVE_HOME, RESERVE_BUILD, LAST_HOME, WHOLE_PILE})
_ROUTINE_COST = 20  # in positions


class TooLong(Exception):
    """A search ran out of patience, and proved nothing."""


class Search:
    """Ways to a goal, within so many card moves. `patience` is how many positions it may enter in all."""

    def __init__(self, variant: Variant, goal: Goal, patience: float = math.inf) -> None:
        self.mover, self.goal, self._patience = Mover(variant), goal, patience
        self._too_few: dict[tuple[bytes, int], int] = {}  # for each position, the most moves known not to be enough

    def shortest(self, position: Position, most: int) -> list[Step] | None:
        return next(filter(None, (self.within(position, moves) for moves in range(1, most + 1))), None)

    def within(self, position: Position, moves: int) -> list[Step] | None:
        """Where there is a choice of ways, the one that draws least at first."""
        key = self._key(position)
        if moves <= self._too_few.get(key, 0):
            return None
        for step in self.steps(position):
            if (way := self.starting_with(step, position, moves)) is not None:
                return way
        self._too_few[key] = moves
        return None

    def every_way(self, position: Position, moves: int) -> Iterator[list[Step]]:
        for step in self.steps(position):
            if way := self.starting_with(step, position, moves):
                rests = self.every_way(after(position, step), moves - 1) if way[1:] else [[]]
                yield from ([step, *rest] for rest in rests)

    def starting_with(self, step: Step, position: Position, moves: int) -> list[Step] | None:
        if self._meets_goal(position, step):
            return [step]
        rest = self.within(after(position, step), moves - 1) if moves > 1 else None
        return rest and [step, *rest]

    def dead_end(self, position: Position, most: int) -> list[Position]:
        """Every position that play from here leads to. Empty if there are too many, or one of them ends the task."""
        met, waiting = {self._key(position): position}, [position]
        while waiting and len(met) <= most:
            position = waiting.pop()
            for step in self.mover.steps(position):
                end = after(position, step)
                if step[0] in _TURNING_UP if self.goal is Goal.RESERVE else is_won(end):
                    return []
                if (key := self._key(end)) not in met:
                    met[key] = end
                    waiting.append(end)
        return list(met.values()) if len(met) <= most else []

    def steps(self, position: Position) -> list[Step]:
        self._spend(1)
        return sorted(self.mover.steps(position), key=lambda step: (step[5], *step[1:]))

    def _meets_goal(self, position: Position, step: Step) -> bool:
        if self.goal is Goal.RESERVE:
            return step[0] in _TURNING_UP
        if (end := after(position, step))[RESERVE] or not is_a_gain(position, end):
            return False
        self._spend(_ROUTINE_COST)
        return is_routine(self.mover.variant, end)

    def _spend(self, positions: int) -> None:
        self._patience -= positions
        if self._patience < 0:
            raise TooLong

    def _key(self, position: Position) -> tuple[bytes, int]:
        return layout(position), reach_mask(len(position[TALON]), position[WASTE_SIZE], self.mover.variant.draw)


def is_a_gain(before: Position, end: Position) -> bool:
    """Whether a card left the reserve or the stock, or a space opened.

    A win ends only on such a move, so that the player sees what the moves before it were for.
    """
    spaces_before, spaces = before[TABLEAU].count(b""), end[TABLEAU].count(b"")
    return end[RESERVE] != before[RESERVE] or end[TALON] != before[TALON] or spaces > spaces_before
