"""A search that ends only when it has won or has tried everything.

It makes short greedy dives. What a dive leaves untried is shelved by how many cards the reserve and the talon still
hold, and the next dive starts from a random shelf, so that one early mistake can't swallow the whole search.
"""

import random
from collections import defaultdict
from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count

from bot.engine.variants import Variant
from bot.solver import relaxed, steps
from bot.solver.position import RESERVE, TALON, WASTE_SIZE, Position, is_won, layout, reach_mask
from bot.solver.steps import (
    CARD,
    INDEX,
    KIND,
    SOURCE,
    TALON_HOME,
    TALON_SPACE,
    TARGET,
    UNCOVER,
    Mover,
    Step,
    Trail,
    after,
    unwound,
)

_DIVE = 100  # positions; four times as many once the reserve is gone, when a win is nearly certain
_LEAD_BYTES, _LAYOUT_BYTES = 330, 350

# How much each kind of step worsens a position. Until the reserve is gone, a card is as useful below as at home.
_COSTS = {
    # kind: (with a reserve, without)
    steps.RESERVE_HOME: (-6, 0),
    steps.RESERVE_BUILD: (-6, 0),
    steps.TALON_HOME: (-2, -2),
    steps.TALON_BUILD: (-2, -1),
    steps.TALON_SPACE: (-2, -1),
    steps.TOP_HOME: (0, -1),
    steps.LAST_HOME: (-6, -2),
    steps.WHOLE_PILE: (-6, -1),
    steps.UNCOVER: (0, 0),
    steps.SPLIT: (3, 3),
    steps.BRIDGE: (0, 3),
    steps.TAKE_BACK: (3, 4),
}
_OPENING, _ENDING = zip(*(_COSTS[kind] for kind in steps.KINDS), strict=True)

# (how bad, newest first, position, a step from it, the way to it). A step is played only when its turn comes.
_Lead = tuple[int, int, Position, Step | None, Trail]


class Sweep:
    def __init__(self, variant: Variant) -> None:
        self._mover = Mover(variant)
        self._relaxed = relaxed.RelaxedGame(variant) if relaxed.applies_to(variant) else None
        self._order = count(0, -1)
        self._reached: dict[bytes, int] = {}  # for each layout met, the talon cards that have been within reach

    def dives(self, start: Position) -> Generator[int, None, list[Step] | None]:
        """Yields a rough count of the bytes held after each dive. Returns a win, or None if there is none."""
        rng = random.Random(0)
        shelves: defaultdict[tuple[int, int], list[_Lead]] = defaultdict(list)
        leads: list[_Lead] = [(0, 0, start, None, None)]
        while (win := self._dive(leads)) is None:
            for lead in leads:
                _, _, position, _, _ = lead
                shelves[len(position[RESERVE]), len(position[TALON])].append(lead)
            stocked = [shelf for shelf in shelves.values() if shelf]
            if not stocked:
                return None
            shelf = rng.choice(stocked)
            leads = [shelf.pop(rng.randrange(len(shelf)))]
            yield _LEAD_BYTES * sum(map(len, stocked)) + (_LAYOUT_BYTES + len(start[TALON])) * len(self._reached)
        return win

    def _dive(self, leads: list[_Lead]) -> list[Step] | None:
        mover, reached, order, draw = self._mover, self._reached, self._order, self._mover.variant.draw
        patience = 4 * _DIVE
        while leads and patience > 0:
            badness, _, position, last, trail = heappop(leads)
            if last:
                position, trail = after(position, last), (last, trail)
            while mover.has_safe_steps and (safe := mover.safe_step(position)):
                position, trail, badness = after(position, safe), (safe, trail), badness + _OPENING[safe[KIND]]

            # The size of the waste matters only for the talon cards it puts within reach, and playing one leads to
            # the same position whatever that size was. So a layout is worth another visit only for new cards.
            key, reach = layout(position), reach_mask(len(position[TALON]), position[WASTE_SIZE], draw)
            tried = reached.get(key, 0)
            if not reach & ~tried:
                continue
            reached[key] = reach | tried

            reserve = position[RESERVE]
            patience -= 4 if reserve else 1
            if is_won(position):
                return unwound(trail)
            if self._relaxed and self._relaxed.is_lost(position):
                continue
            shuffle = last if reserve and last and last[KIND] >= UNCOVER else None
            costs = _OPENING if reserve else _ENDING
            for step in mover.steps(position):
                from_talon = TALON_HOME <= step[KIND] <= TALON_SPACE
                if not (from_talon and (tried >> step[INDEX] & 1 or (shuffle and commutes(shuffle, step)))):
                    heappush(leads, (badness + costs[step[KIND]], next(order), position, step, trail))
        return None


def commutes(shuffle: Step, talon_step: Step) -> bool:
    """Whether a talon step owes nothing to the split or take-back just before it, on a table with no space.

    Then the two could have been made the other way round, to the same end, and that order is never skipped.
    """
    kind, card, _, _, target, _ = talon_step
    return card != shuffle[CARD] if kind == TALON_HOME else target not in (shuffle[SOURCE], shuffle[TARGET])
