"""Play without thought, to tell whether a par takes any."""

import random
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bot.coach.knowledge import from_talon
from bot.engine.count import counts_draws
from bot.engine.table import Table
from bot.solver import steps
from bot.solver.position import is_won, position_of
from bot.solver.steps import DRAWS, KIND, NO_PILE, TARGET, Mover, Step, after

_FROM_WASTE = (steps.TALON_HOME, steps.TALON_BUILD, steps.TALON_SPACE)
_FROM_PILES = (steps.LAST_HOME, steps.TOP_HOME)
# The kinds of step that are made, best liked first.
_ORDERS = (
    (steps.RESERVE_HOME, *_FROM_PILES, steps.RESERVE_BUILD, steps.WHOLE_PILE, steps.UNCOVER, *_FROM_WASTE),
    (steps.RESERVE_HOME, steps.RESERVE_BUILD, *_FROM_PILES, steps.WHOLE_PILE, *_FROM_WASTE, steps.UNCOVER),
)
_TRIES = 4  # of each habit, with equal moves chosen at random


class _Habit(NamedTuple):
    order: tuple[int, ...]
    looks_first: bool  # through the stock
    home_first: bool  # builds only when drawing can send no card home


def mindless_wins(table: Table) -> Iterator[int]:
    """The count of each win by habit alone."""
    for order, looks_first, home_first, seed in product(_ORDERS, (False, True), (False, True), range(_TRIES)):
        if count := _count_by(_Habit(order, looks_first, home_first), table, random.Random(seed)):
            yield count


def _count_by(habit: _Habit, table: Table, rng: random.Random) -> int | None:
    mover, position, moves, draws = Mover(table.variant), position_of(table), 0, 0
    looks_first = habit.looks_first

    def liking(step: Step) -> tuple[bool, int, int, float]:
        return habit.home_first and step[TARGET] != NO_PILE, step[DRAWS], habit.order.index(step[KIND]), rng.random()

    while not is_won(position):
        liked = [step for step in mover.steps(position, shuffles=False) if step[KIND] in habit.order]
        if not liked or moves > 4 * table.variant.cards:
            return None
        step = min(liked, key=liking)
        if looks_first and from_talon(step):
            tableau, reserve, talon, _, wanted = position
            position, looks_first = (tableau, reserve, talon, len(talon), wanted), False
            draws += -(-len(talon) // table.variant.draw)
        else:
            position, moves, draws = after(position, step), moves + 1, draws + step[DRAWS]
    return moves + draws * counts_draws(table.variant)
