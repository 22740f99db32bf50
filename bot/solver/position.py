"""The solver's compact form of a table.

A card is a number, `4 * height + suit`. Its height is how many cards lie under it on a foundation, so the base rank
drops out and the next card of a suit is `card + 4`. Piles are bytes, which slice and hash quickly.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final

from bot.engine.cards import RANKS, Card, Suit
from bot.engine.stock import waste_sizes
from bot.engine.table import Table
from bot.engine.view import Foundations

SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
DECK = len(SUITS) * RANKS
ALONE = tuple(bytes([card]) for card in range(DECK + len(SUITS)))  # the last four are what full foundations want

# Plain tuples, because a search makes millions: (TABLEAU, RESERVE, TALON, WASTE_SIZE, WANTED).
# The talon is the waste and then the stock, in drawing order. WANTED holds the card each foundation takes next.
Position = tuple[tuple[bytes, ...], bytes, bytes, int, bytes]
TABLEAU: Final = 0
RESERVE: Final = 1
TALON: Final = 2
WASTE_SIZE: Final = 3
WANTED: Final = 4


def position_of(table: Table) -> Position:
    base = table.base
    tableau, talon = tuple(numbers_of(pile, base) for pile in table.tableau), table.waste + table.stock
    return (
        tableau,
        numbers_of(table.reserve, base),
        numbers_of(talon, base),
        len(table.waste),
        wanted_by(table.foundations),
    )


def numbers_of(cards: Iterable[Card], base: int) -> bytes:
    return bytes(4 * ((card.rank - base) % RANKS) + SUITS.index(card.suit) for card in cards)


def wanted_by(foundations: Foundations) -> bytes:
    return bytes(4 * height + SUITS.index(suit) for suit in Suit for height in foundations[suit])


def card_of(card: int, base: int) -> Card:
    return Card((card // 4 + base) % RANKS, SUITS[card % 4])


def is_won(position: Position) -> bool:
    return not position[TALON] and not any(position[TABLEAU])  # the reserve is gone before any pile stays empty


def layout(position: Position) -> bytes:
    """What tells positions apart, the size of the waste aside.

    No rule names a pile, so their order is dropped. The foundations hold whatever is nowhere else.
    """
    return b"\xff".join([*sorted(position[TABLEAU]), position[RESERVE], position[TALON]])


@cache
def within_reach(talon: int, waste: int, draw: int) -> tuple[tuple[int, int], ...]:
    """(index, draws) for each card of a talon of this size that drawing alone brings to the top of the waste."""
    return tuple(_pair(size - 1, draws) for draws, size in waste_sizes(talon, waste, draw))


@cache
def _pair(index: int, draws: int) -> tuple[int, int]:
    return index, draws  # shared, or the cache above would hold a million of them


@cache
def reach_mask(talon: int, waste: int, draw: int) -> int:
    """The same indexes as bits. The bit past the end is always set, so that no mask is empty."""
    return sum(1 << index for index, _ in within_reach(talon, waste, draw)) | 1 << talon
