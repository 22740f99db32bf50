"""Whether one deck is another in disguise."""

from bot.engine.cards import RANKS, Cards
from bot.engine.table import Table
from bot.engine.variants import Variant


def looks_like(variant: Variant, deck: Cards, other: Cards) -> bool:
    """Whether the decks agree in rank in over half of the places that a player can see without moving a card.

    A copy made from those cards still agrees, whatever its face-down cards, and with suits exchanged or ranks shifted.
    Two shuffles agree in one place of 13, and in over half of the places less than once in a billion.
    """
    if len(deck) != len(other):
        return False
    ours, theirs = _visible_ranks(variant, deck), _visible_ranks(variant, other)
    return 2 * sum(one == two for one, two in zip(ours, theirs, strict=True)) > len(ours)


def _visible_ranks(variant: Variant, deck: Cards) -> list[int]:
    """The ranks of the base card, the face-up tableau cards and the stock, counted from the base."""
    table = Table.deal(variant, deck)
    cards = sum(table.tableau, ()) + table.stock
    return [0] * (variant.base is None) + [(card.rank - table.base) % RANKS for card in cards]
