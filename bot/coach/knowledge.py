"""What a player knows once the stock is seen: every card's place, but for the order under the reserve's top."""

import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.cards import RANKS, Card, Suit
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.solver.position import DECK, SUITS, Position, card_of
from bot.solver.steps import NO_PILE, RESERVE_BUILD, TALON_HOME, TALON_SPACE, Step, after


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

    def numbers(cards: Iterable[Card]) -> bytes:
        return bytes(4 * view.height_under(card) + SUITS.index(card.suit) for card in cards)

    tableau, top, talon = (
        tuple(map(numbers, view.tableau)),
        numbers(view.movable(Area.RESERVE)),
        numbers(view.seen_stock),
    )
    wanted = bytes(4 * height + SUITS.index(suit) for suit in Suit for height in view.foundations[suit])
    not_home = Counter(card for first in wanted for card in range(first, DECK, DECK // RANKS))
    hidden = bytes(sorted((not_home - Counter(b"".join((*tableau, top, talon)))).elements()))
    return Knowledge(view.variant, view.base, (tableau, top, talon, view.waste_count, wanted), hidden)


def fingerprint(position: Position) -> int:
    """The same in every process. Draws don't change it."""
    tableau, reserve, talon, _, wanted = position
    return zlib.crc32(b"\xff".join((*tableau, reserve[-1:], talon, bytes(sorted(wanted)))))


def from_talon(step: Step) -> bool:
    return TALON_HOME <= step[0] <= TALON_SPACE


def line_of(position: Position, base: int, steps: Iterable[Step]) -> tuple[Move, ...]:
    """The engine's moves for these steps."""
    line: list[Move] = []
    for step in steps:
        line += [*[DRAW] * step[5], _transfer(position, base, step)]
        position = after(position, step)
    return tuple(line)


def _transfer(position: Position, base: int, step: Step) -> Transfer:
    kind, card, source, index, pile, _ = step
    target: Pile = Area.FOUNDATION if pile == NO_PILE else pile
    if source != NO_PILE:
        return Transfer(source, target, len(position[0][source]) - index)
    if kind > TALON_SPACE:
        return Transfer(Area.FOUNDATION, target, card=card_of(card, base))
    return Transfer(Area.RESERVE if kind <= RESERVE_BUILD else Area.WASTE, target)
