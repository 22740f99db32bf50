"""A puzzle's first rating, from the length of its solution, its traps and its surprises."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.puzzles.puzzle import Goal
from bot.search.position import Position
from bot.search.steps import StepKind, Steps

# A newcomer's first three puzzles have these ratings, and every other puzzle is rated higher.
STARTER_RATINGS = (1_000, 1_050, 1_100)

_LEAST = 950
_LEAST_WITHOUT_TARGET = {Goal.WIN: 1_200, Goal.ONLY_MOVE: 1_450}  # These have no last move to work back from.
_EASILY_MISSED = {StepKind.UNCOVER: 0.5, StepKind.BRIDGE: 1.0, StepKind.SPLIT: 1.3, StepKind.TAKE_BACK: 1.5}


class Choice(NamedTuple):
    """At one point of a solution: how many card moves there are, and after how many the goal can't be met."""

    moves: int
    traps: int


def first_rating(goal: Goal, start: Position, way: Steps, choices: Sequence[Choice]) -> int:
    """The last move of several is easy to see, so its choice is left out of the odds against guessing."""
    bits = sum(math.log2(moves / (moves - traps)) for moves, traps in choices[:-1] or choices)
    rating = _LEAST_WITHOUT_TARGET.get(goal, _LEAST) + 80 * len(way) + 35 * bits + 130 * subtlety(start, way)
    return 10 * round(rating / 10)


def subtlety(start: Position, way: Steps) -> float:
    """Counts the steps that are easily missed, and the cards played that drawing passes over at the start."""
    in_reach = start.in_reach()
    shifts = sum(step.card not in in_reach for step in way if step.from_talon)
    return sum(_EASILY_MISSED.get(step.kind, 0) for step in way) + shifts
