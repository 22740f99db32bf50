"""The engine's building rule, as tables of card numbers. No search spells the rule out for itself."""

from functools import cache

from bot.engine.cards import RANKS
from bot.engine.rules import built_on
from bot.engine.variants import Variant
from bot.solver.position import DECK, card_of, numbers_of

NO_CARD = 255


@cache
def fitting(variant: Variant) -> tuple[bytes, ...]:
    """For each card, the cards that can be built on it."""
    tables = {
        tuple(bytes(sorted(numbers_of(built_on(variant, base, card_of(top, base)), base))) for top in range(DECK))
        for base in range(RANKS)
    }
    if len(tables) > 1:
        raise NotImplementedError("Cards are numbered from the base, so the rule must be the same for every base.")
    return tables.pop()


@cache
def first_twins(variant: Variant) -> bytes:
    """For each card, the first of its twins, which are the cards that fit on all the same cards."""
    places = [[card in cards for cards in fitting(variant)] for card in range(DECK)]
    return bytes(map(places.index, places))


@cache
def twins_taken(variant: Variant) -> bytes:
    """For each card, the first of the twins that can be built on it."""
    return bytes(cards[0] if cards else NO_CARD for cards in fitting(variant))


@cache
def carried(variant: Variant) -> tuple[frozenset[int], ...]:
    """For each card, every card that could come to lie anywhere above it."""

    def above(card: int) -> frozenset[int]:
        found, fresh = set[int](), {card}
        while fresh := {over for under in fresh for over in fitting(variant)[under]} - found:
            found |= fresh
        return frozenset(found)

    return tuple(map(above, range(DECK)))
