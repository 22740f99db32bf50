"""Shortens a win. Of the positions that cost the same, a beam search keeps the furthest on."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.solver.position import RESERVE, TABLEAU, TALON, WASTE_SIZE, Position, is_won, layout
from bot.solver.steps import DRAWS, NO_PILE, RESERVE_BUILD, TALON_SPACE, Mover, Step, Trail, after, unwound


class _Distances(NamedTuple):
    """How far from home a card counts."""

    reserve: int
    talon: int
    tableau: int


_WITH_DRAWS, _DRAWS_ASIDE = _Distances(9, 7, 4), _Distances(9, 8, 8)
_A_DRAW = 0.001  # only to break ties
_PROVEN = -1  # sorts before any estimate

_Lead = tuple[
    float, Position, Step | None, Trail
]  # (distance from a win after the step, position, step, the way to it)


def shorten(
    variant: Variant, start: Position, win: Sequence[Step], *, draws_cost: bool = True
) -> Generator[None, None, list[Step]]:
    """A win no longer than the given one. Yields now and then, so that the caller can give up.

    The given win's layouts never fall off the beam, so there is always a way through.
    """
    mover, width = Mover(variant), max(8, 80 // variant.decks**2)
    far = _WITH_DRAWS if draws_cost else _DRAWS_ASIDE
    proven = set(map(layout, accumulate(win, after, initial=start)))
    met: set[tuple[bytes, int]] = set()
    leads: defaultdict[int, list[_Lead]] = defaultdict(list, {0: [(0, start, None, None)]})
    for cost in range(sum(1 + step[DRAWS] * draws_cost for step in win)):
        room = width
        for _, position, last, trail in sorted(leads.pop(cost, ()), key=itemgetter(0)):
            if not room:
                break
            if last:
                position, trail = after(position, last), (last, trail)
            if (key := (laid_out := layout(position), position[WASTE_SIZE])) in met:
                continue
            met.add(key)
            if is_won(position):
                return unwound(trail)
            on_course = laid_out in proven
            room -= not on_course
            left = (
                far.reserve * len(position[RESERVE])
                + far.talon * len(position[TALON])
                + far.tableau * sum(map(len, position[TABLEAU]))
            )
            for step in mover.steps(position, shuffles=on_course):
                stays = on_course and layout(after(position, step)) in proven
                distance = _PROVEN if stays else left - _gain(position, step, far)
                leads[cost + 1 + step[DRAWS] * draws_cost].append(
                    (distance + step[DRAWS] * _A_DRAW, position, step, trail)
                )
        yield
    return list(win)


def _gain(position: Position, step: Step, far: _Distances) -> int:
    kind, _, source, index, target, _ = step
    arrival = 0 if target == NO_PILE else far.tableau
    if source != NO_PILE:
        return (
            far.reserve if position[RESERVE] and not index else far.tableau
        ) - arrival  # an emptied pile draws on the reserve
    return (far.reserve if kind <= RESERVE_BUILD else far.talon if kind <= TALON_SPACE else 0) - arrival
