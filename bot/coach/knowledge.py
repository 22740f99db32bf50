"""What a player knows once the stock is seen: every card's place, but for the order under the reserve's top."""

import zlib
from collections import Counter
from typing import NamedTuple

from bot.engine.cards import RANKS, Card
from bot.engine.moves import Area
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.solver.position import DECK, Position, card_of, numbers_of, wanted_by
from bot.solver.steps import TALON_HOME, TALON_SPACE, Step


class Knowledge(NamedTuple):
    """The reserve of `position` holds only its top card. So a step that empties it is one that turns a card up."""

    variant: Variant
    base: int
    position: Position
    hidden: bytes  # the cards under the reserve's top, found by elimination, in no real order

    @property
    def is_complete(self) -> bool:
        return len(set(self.hidden)) <= 1

    @property
    def whole(self) -> Position:
        """With the hidden cards put back under the top one. Their order is the real one only if `is_complete`."""
        tableau, top, talon, waste, wanted = self.position
        return tableau, self.hidden + top, talon, waste, wanted

    def card(self, number: int) -> Card:
        return card_of(number, self.base)


def knowledge_of(view: View) -> Knowledge:
    if view.seen_stock is None:
        raise ValueError("The stock has not been seen.")

    base, wanted = view.base, wanted_by(view.foundations)
    tableau = tuple(numbers_of(pile, base) for pile in view.tableau)
    top, talon = numbers_of(view.movable(Area.RESERVE), base), numbers_of(view.seen_stock, base)
    not_home = Counter(card for first in wanted for card in range(first, DECK, DECK // RANKS))
    hidden = bytes(sorted((not_home - Counter(b"".join((*tableau, top, talon)))).elements()))
    return Knowledge(view.variant, view.base, (tableau, top, talon, view.waste_count, wanted), hidden)


def fingerprint(position: Position) -> int:
    """The same in every process. Draws don't change it."""
    tableau, reserve, talon, _, wanted = position
    return zlib.crc32(b"\xff".join((*tableau, reserve[-1:], talon, bytes(sorted(wanted)))))


def from_talon(step: Step) -> bool:
    return TALON_HOME <= step[0] <= TALON_SPACE
