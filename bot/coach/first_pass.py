"""Choices while part of the stock is unseen.

With unlimited passes, looking through the stock costs nothing until a card has left the waste. From then on, the rest
of this pass turns up cards that later passes skip. With limited passes, looking is never free.
"""

from bot.coach.plans import way_to_play_on
from bot.engine.count import counts_draws
from bot.search.position import Position


def looking_is_free(position: Position) -> bool:
    """For the chance, that is. With more decks it is as good as free, since every card has copies."""
    variant = position.variant
    return variant.passes is None and (variant.decks > 1 or position.waste % variant.draw == 0)


def draws_to_look(position: Position) -> int:
    """How many draws to make before thinking again."""
    if counts_draws(position.variant) or not looking_is_free(position):
        return 1
    return -(-position.unseen_stock // position.variant.draw)


def can_play_on(position: Position) -> bool:
    """Whether there is anything to do but draw: a way to play the waste's top card, or to turn up a card."""
    return bool(
        way_to_play_on(position._replace(talon=position.talon[: position.waste][-1:], waste=min(1, position.waste)))
    )
