"""What a player knows. Once the stock is seen, that is every card's place, but for the reserve's order."""

import zlib
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Area
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.solver.position import Position, card_of, numbers_of, wanted_by, within_reach
from bot.solver.steps import TALON_HOME, TALON_SPACE, Step


class Knowledge(NamedTuple):
    """The reserve of `position` holds only its top card. So a step that empties it is one that turns a card up."""

    variant: Variant
    base: int
    position: Position
    hidden: bytes  # the cards not yet seen, found by elimination, in no real order
    unseen_stock: int = 0  # how many of them are in the stock. The talon of `position` ends before those.

    @property
    def is_complete(self) -> bool:
        return not self.unseen_stock and len(set(self.hidden)) <= 1

    @property
    def whole(self) -> Position:
        """With hidden cards put back under the reserve's top. Their order is the real one only if `is_complete`."""
        tableau, top, talon, waste, wanted = self.position
        return tableau, self.hidden[self.unseen_stock :] + top, talon, waste, wanted

    def card(self, number: int) -> Card:
        return card_of(number, self.base)


def knowledge_of(view: View) -> Knowledge:
    base, seen = view.base, view.seen
    tableau = tuple(numbers_of(pile, base) for pile in view.tableau)
    top, talon = numbers_of(view.movable(Area.RESERVE), base), numbers_of(filter(None, seen), base)
    position = (tableau, top, talon, view.waste_count, wanted_by(view.foundations))
    return Knowledge(view.variant, base, position, bytes(sorted(numbers_of(view.unseen, base))), seen.count(None))


def in_reach(knowledge: Knowledge, position: Position) -> set[int]:
    """The seen talon cards that drawing alone brings to the top of the waste."""
    _, _, talon, waste, _ = position
    reach = within_reach(len(talon) + knowledge.unseen_stock, waste, knowledge.variant.draw)
    return {talon[index] for index, _ in reach if index < len(talon)}


def fingerprint(position: Position) -> int:
    """The same in every process. Draws don't change it."""
    tableau, reserve, talon, _, wanted = position
    return zlib.crc32(b"\xff".join((*tableau, reserve[-1:], talon, bytes(sorted(wanted)))))


def from_talon(step: Step) -> bool:
    return TALON_HOME <= step[0] <= TALON_SPACE
