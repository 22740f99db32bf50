"""Play without thought, to tell whether a par takes any."""

import random
from collections.abc import Iterator
from itertools import product

from bot.coach.knowledge import from_talon
from bot.engine.count import counts_draws
from bot.engine.table import Table
from bot.solver import steps
from bot.solver.position import is_won, position_of
from bot.solver.steps import DRAWS, KIND, Mover, Step, after

# The kinds of step that each habit makes, best liked first.
_HABITS = (
    (steps.RESERVE_HOME, steps.LAST_HOME, steps.TOP_HOME, steps.TALON_HOME),
    (
        *(steps.RESERVE_HOME, steps.LAST_HOME, steps.TOP_HOME, steps.RESERVE_BUILD, steps.WHOLE_PILE),
        *(steps.TALON_HOME, steps.UNCOVER, steps.TALON_BUILD, steps.TALON_SPACE),
    ),
    (
        *(steps.RESERVE_HOME, steps.RESERVE_BUILD, steps.TOP_HOME, steps.LAST_HOME, steps.WHOLE_PILE),
        *(steps.TALON_HOME, steps.TALON_BUILD, steps.TALON_SPACE, steps.UNCOVER),
    ),
)
_TRIES = 6  # of each habit, with equal moves chosen at random


def mindless_wins(table: Table) -> Iterator[int]:
    """The count of each win by habit alone, with and without a look through the stock first."""
    for habit, looks_first, seed in product(_HABITS, (False, True), range(_TRIES)):
        if count := _count_by(habit, table, random.Random(seed), looks_first=looks_first):
            yield count


def _count_by(habit: tuple[int, ...], table: Table, rng: random.Random, *, looks_first: bool) -> int | None:
    mover, position, moves, draws = Mover(table.variant), position_of(table), 0, 0

    def liking(step: Step) -> tuple[int, int, float]:
        return step[DRAWS], habit.index(step[KIND]), rng.random()

    while not is_won(position):
        liked = [step for step in mover.steps(position, shuffles=False) if step[KIND] in habit]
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
