"""How hard a deal is: how often a casual player wins it.

The casual player is greedy and has no plan. It overlooks one move in ten, so that its games differ.
"""

import random
from collections.abc import Iterator

from bot.engine.table import Table
from bot.solver import steps
from bot.solver.position import Position, is_won, position_of
from bot.solver.steps import DRAWS, KIND, Mover, Step, after

_OVERLOOKS = 0.1
_LIKES = (
    steps.RESERVE_HOME,
    steps.LAST_HOME,
    steps.TOP_HOME,
    steps.RESERVE_BUILD,
    steps.WHOLE_PILE,
    steps.TALON_HOME,
    steps.UNCOVER,
    steps.TALON_BUILD,
    steps.TALON_SPACE,
)
URGES = {kind: rank for rank, kind in enumerate(_LIKES)}  # the strongest first


def casual_games(table: Table) -> Iterator[bool]:
    """Whether each of an endless run of casual games is won. The same table always gives the same run."""
    mover, start, rng = Mover(table.variant), position_of(table), random.Random(0)
    while True:
        yield _wins(mover, start, rng)


def _wins(mover: Mover, position: Position, rng: random.Random) -> bool:
    while liked := sorted((step for step in mover.steps(position, shuffles=False) if step[KIND] in URGES), key=_urge):
        position = after(position, next((step for step in liked if rng.random() > _OVERLOOKS), liked[0]))
    return is_won(position)


def _urge(step: Step) -> tuple[int, int]:
    return step[DRAWS], URGES[step[KIND]]  # whatever needs the fewest draws comes first
