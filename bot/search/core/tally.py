"""Which cards can move, worked out by counting, with no need to know which pile holds which card."""

import cython

from bot.search.core.arrays import Bits, BitSets, Flag, Int, Ints, nogil, zeros
from bot.search.core.bits import count_in_rank, holds, only
from bot.search.core.constants import DECK
from bot.search.core.rules import Rules


@cython.final
@cython.cclass
class Tally:
    """A *group* is the cards that play alike on the tableau, such as the red Sevens.

    If two black Sixes lie on red Sevens, then the red Sevens have a *load* of two. If only one red Seven is on the
    tableau, a spare Seven is borrowed, and loads the black Eights in its turn. With no spare, a Six starts a pile.
    """

    movable: Bits  # the cards that some pile or space can be made to take
    exposable: Bits  # the cards that can be brought to the top of a pile, if they are face up
    _rules: Rules
    _count: Int  # of groups, which are listed from the lowest rank up
    _cards: BitSets
    _first: Ints  # each group's first card
    _parent: Ints  # the group that it is built on, or `_count` if there is none
    _load: Ints
    _under_fillers: Bits  # the cards whose children may go into a space

    def __init__(self, rules: Rules) -> None:
        roles = [(rules.parents[card], rules.children[card]) for card in range(DECK)]
        groups = [[card for card in range(DECK) if roles[card] == role] for role in dict.fromkeys(roles)]
        group_of = {card: index for index, group in enumerate(groups) for card in group}
        self._rules, self._count, self._load = rules, len(groups), zeros("i", DECK + 1)
        self._cards, self._first, self._parent = zeros("Q", DECK), zeros("i", DECK), zeros("i", DECK)
        for index, group in enumerate(groups):
            self._cards[index], self._first[index] = sum([only(card) for card in group]), group[0]
            self._parent[index] = group_of.get(rules.first_parent[group[0]], self._count)
        self._under_fillers = sum([only(card) for card in range(DECK) if rules.children[card] & rules.fills_space])

    @nogil
    def take(self, spare: Bits, placed: Bits, anchors: Bits) -> None:
        """`placed` cards are face up on the tableau. The `anchors` among them each start a pile."""
        for group in range(self._count):
            self._load[group] = 0
        is_settled: Flag = False
        while not is_settled:  # where building goes round the corner, the highest cards load the lowest
            is_settled = True
            spaces: Int = self._rules.piles
            unloaded: Bits = 0  # the groups that have a card with nothing on it
            lendable: Bits = 0  # and those that have such a card, or a spare left
            for group in range(self._count):
                cards, first, load = self._cards[group], self._first[group], self._load[group]
                own, anchored = count_in_rank(placed & cards, first), count_in_rank(anchors & cards, first)
                most = own + count_in_rank(spare & cards, first)
                unloaded |= cards if load < own else 0
                lendable |= cards if load < most else 0
                parent, need_parents = self._parent[group], min(max(own, load), most) - anchored
                spaces -= anchored + max(0, load - most) + (need_parents if parent == self._count else 0)
                is_settled = is_settled and (parent > group or need_parents == self._load[parent])
                self._load[parent] = need_parents
        self.movable = self._rules.fills_space if spaces > 0 else 0
        self.exposable = unloaded | (self._under_fillers if spaces > 0 else 0)
        self._borrow(lendable)

    @nogil
    def _borrow(self, lendable: Bits) -> None:
        """A spare that has a place gives a place to its children, and so on down."""
        while True:
            before = self.movable
            for group in range(self._count - 1, -1, -1):
                if holds(self.exposable | lendable & self.movable, self._first[group]):
                    self.exposable |= self._cards[group]
                    self.movable |= self._rules.children[self._first[group]]
            if self.movable >> DECK - 4 == before >> DECK - 4:  # no place was passed round the corner
                return
