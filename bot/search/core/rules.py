"""A variant's record, turned into the tables that the core's loops read. The engine works the rules out separately."""

from functools import cache

import cython

from bot.engine.cards import RANKS
from bot.engine.variants import Building, Runs, Spaces, Variant
from bot.search.core.arrays import Bits, BitSets, Flag, Int, Ints, zeros
from bot.search.core.bits import hashed, only
from bot.search.core.constants import DECK, HIDDEN, NUMBERS


@cython.final
@cython.cclass
class Rules:
    decks: Int
    piles: Int
    draw: Int
    room: Int  # how many cards a pile can hold
    splits_anywhere: Flag
    splits_top_card: Flag
    only_talon_fills_spaces: Flag
    reserve_fills_spaces: Flag
    take_backs: Flag
    has_safe_steps: Flag
    talon_is_at_hand: Flag  # every talon card can be reached at any time, at no cost
    fills_space: Bits  # the cards that may go into a space
    children: BitSets  # for each card, the cards that can be built on it
    parents: BitSets  # and the cards that it can be built on
    descendants: BitSets  # and every card that could come to lie anywhere above it
    below: BitSets  # and the cards of its suit that go home before it
    first_twin: Ints  # Twins are cards with the same parents, such as the two red Sevens.
    first_child: Ints  # HIDDEN if there is none
    first_parent: Ints
    card_keys: BitSets

    def __init__(self, variant: Variant) -> None:
        self.decks, self.piles, self.draw, self.room = variant.decks, variant.piles, variant.draw, variant.cards
        self.splits_anywhere = variant.runs is Runs.ANY
        self.splits_top_card = variant.runs is not Runs.WHOLE_PILE
        self.only_talon_fills_spaces = variant.spaces is Spaces.WASTE_ONLY
        self.reserve_fills_spaces, self.take_backs = variant.reserve_fills_spaces, variant.take_backs
        self.talon_is_at_hand = variant.draw == 1 and variant.passes is None
        kings = RANKS - 1 - (variant.base or 0)
        fillers = [card for card in range(DECK) if variant.spaces is not Spaces.KINGS or card // 4 == kings]
        self.fills_space = _set_of(fillers)

        # Base cards that start at home and can't come back never reach the tableau, so building can't go round.
        wraps = variant.builds_on_base and (variant.take_backs or not variant.base_starts_home)
        self.has_safe_steps = variant.decks == 1 and not wraps
        children = [[card for card in range(DECK) if _fits(variant, card, top, wraps)] for top in range(NUMBERS)]
        parents = [[top for top in range(DECK) if card in children[top]] for card in range(NUMBERS)]
        self.children, self.parents, self.descendants = zeros("Q", NUMBERS), zeros("Q", NUMBERS), zeros("Q", NUMBERS)
        self.first_twin, self.first_child = zeros("i", NUMBERS), zeros("i", NUMBERS)
        self.first_parent, self.card_keys = zeros("i", NUMBERS), zeros("Q", NUMBERS)
        self.below = zeros("Q", NUMBERS)
        for card in range(NUMBERS):
            self.below[card] = _set_of(list(range(card % 4, card, 4)))
            self.children[card], self.parents[card] = _set_of(children[card]), _set_of(parents[card])
            self.descendants[card] = self.children[card]
            for child in children[card]:
                self.descendants[card] |= self.descendants[child]
            self.first_twin[card] = parents.index(parents[card]) if parents[card] else card
            self.first_child[card] = min(children[card], default=HIDDEN)
            self.first_parent[card] = min(parents[card], default=HIDDEN)
            self.card_keys[card] = hashed(card)


@cache
def rules_of(variant: Variant) -> Rules:
    return Rules(variant)


def _fits(variant: Variant, card: Int, top: Int, wraps: Flag) -> Flag:
    if top >= DECK or (card // 4 + 1) % RANKS != top // 4 or (top < 4 and not wraps):
        return False
    if variant.building is Building.ALTERNATING:
        return card % 2 != top % 2
    return variant.building is Building.ANY_SUIT or card % 4 == top % 4


def _set_of(cards: list[int]) -> Bits:
    return sum([only(card) for card in cards])
