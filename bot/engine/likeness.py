"""Whether one deck is another in disguise."""

from bot.engine.cards import Cards
from bot.engine.variants import Variant


def looks_like(variant: Variant, deck: Cards, other: Cards) -> bool:
    """Whether half of the opening and the stock agree in rank, counted from the base.

    A copy made from the cards that a player can see still does, with any reserve, suits exchanged or ranks shifted.
    Two shuffles agree in one place of 13, and in half of them less than once in a billion.
    """
    if len(deck) != len(other):
        return False
    ours, theirs = deck[variant.reserve :], other[variant.reserve :]
    shift = ours[0].rank - theirs[0].rank
    return 2 * sum((one.rank - two.rank - shift) % 13 == 0 for one, two in zip(ours, theirs, strict=True)) > len(ours)
