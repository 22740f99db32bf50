"""Plans: ways to the next card that turns up. The planner tries likely steps first, and values each plan's end."""

import cython

from bot.search.core.arrays import Bits, BitSets, Float, Floats, Int, Ints, Long, nogil, zeros
from bot.search.core.bits import (
    FORCED,
    NO_STEP,
    TURNS_UP,
    card_in,
    draws_in,
    has,
    holds,
    is_from_talon,
    kind_in,
    only,
    target_in,
)
from bot.search.core.board import Board
from bot.search.core.constants import HIDDEN, KINDS, NO_PILE
from bot.search.core.explorer import Explorer, leads_to
from bot.search.core.tables import NO_NODE
from bot.search.core.value import Value, chance_from
from bot.search.steps import Steps

LEVELS = cython.declare(cython.int, 4)
STEP_SORTS = cython.declare(cython.int, KINDS * 2 * (LEVELS + 1) * 4 * 4)
LONGEST_PLAN = cython.declare(cython.int, 60)


def prices_needed() -> int:
    return STEP_SORTS


@cython.final
@cython.cclass
class Planner(Explorer):
    """A step's price depends on its *sort*: its kind, how near it brings a blocked card to moving, and so on.

    The prices are fitted by self-play. A sort that is seldom part of the best plan costs more.
    """

    value: Value
    prices: Ints
    best: Int  # the end with the highest value, or NO_NODE
    best_log_odds: Float
    _log_odds: Floats  # of each end
    _builds_towards: BitSets  # for each level, the cards that are so many builds away from taking a blocker
    _climbs_towards: BitSets  # and the cards that lie so far under a blocker on its foundation

    def __init__(self, board: Board, room: Int, weights: Floats, prices: Ints) -> None:
        Explorer.__init__(self, board, room, LONGEST_PLAN, True)
        self.value, self.prices, self._log_odds = Value(board, weights), prices, zeros("d", len(self.ends))
        self._builds_towards, self._climbs_towards = zeros("Q", LEVELS), zeros("Q", LEVELS)

    def plans(self, most: Int, most_once_found: Int, enough: Int) -> list[tuple[Steps, float]]:
        """Each plan, with the chance that its end has at a glance."""
        with cython.nogil:
            self.plan(most, most_once_found, enough)
        ends = range(self.end_count)
        return [(self.tree.line_to(self.ends[index]), chance_from(self._log_odds[index])) for index in ends]

    @nogil
    def plan(self, most: Int, most_once_found: Int, enough: Int) -> None:
        self.best = NO_NODE
        self._aim_at_blockers()
        self.search(most, most_once_found, enough)

    @nogil
    def reach_goal(self, node: Int) -> None:
        log_odds = self.value.log_odds()
        if self.best == NO_NODE or log_odds > self.best_log_odds:
            self.best, self.best_log_odds = node, log_odds
        self._log_odds[self.end_count] = log_odds
        Explorer.reach_goal(self, node)

    @nogil
    def price(self, step: Long, last: Long) -> Int:
        return 0 if has(step, FORCED) else self.prices[self.sort_of(step, last)]

    @nogil
    def sort_of(self, step: Long, last: Long) -> Int:
        level: Int = 0
        while level < LEVELS and not holds(self._towards(step, level), card_in(step)):
            level += 1
        link: Int = 0
        if last != NO_STEP:
            link = 1 if is_from_talon(last) and is_from_talon(step) else 2 if leads_to(last, step) else 3
            link = 2 if target_in(step) == target_in(last) != NO_PILE else link
        draws = draws_in(step)
        wait: Int = 0 if draws == 0 else 1 if draws < 4 else 2 if draws < 9 else 3
        return (((kind_in(step) * 2 + has(step, TURNS_UP)) * (LEVELS + 1) + level) * 4 + link) * 4 + wait

    @nogil
    def _towards(self, step: Long, level: Int) -> Bits:
        return self._climbs_towards[level] if target_in(step) == NO_PILE else self._builds_towards[level]

    @nogil
    def _aim_at_blockers(self) -> None:
        for level in range(LEVELS):
            self._builds_towards[level], self._climbs_towards[level] = 0, 0
        self._aim_at(self.board.reserve_top())
        for pile in range(self.board.rules.piles):
            if self.moves.turns_up_under(pile):
                self._aim_at(self.board.card_at(pile, 0))

    @nogil
    def _aim_at(self, blocker: Int) -> None:
        if blocker == HIDDEN:
            return
        card = blocker
        for level in range(LEVELS):
            self._builds_towards[level] |= self.board.rules.parents[card]
            card = self.board.rules.first_parent[card]
            if blocker >= 4 * (level + 1):
                self._climbs_towards[level] |= only(blocker - 4 * (level + 1))
