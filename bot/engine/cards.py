"""Cards, and how they are written."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from bot.text.messages import Message, msg, verbatim

RANKS = 13
ACE, KING = 0, 12
RANK_CODES = "A23456789TJQK"
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = (msg("Ace"), *map(verbatim, RANK_LABELS[1:10]), msg("Jack"), msg("Queen"), msg("King"))


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]


_RED = (False, True, True, False)


class Card(NamedTuple):
    """A card. Ranks run from 0 (Ace) to 12 (King), so that they wrap with `%`."""

    rank: int
    suit: Suit

    @property
    def is_red(self) -> bool:
        return _RED[self.suit]

    @property
    def code(self) -> str:
        """The saved form, such as `TD`."""
        return _CODES[self]

    @property
    def name(self) -> Message:
        """The spoken form, such as `10 of diamonds`."""
        return _NAMES[self]

    def __str__(self) -> str:
        return RANK_LABELS[self.rank] + self.suit.symbol


Cards = tuple[Card, ...]

ONE_DECK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in range(RANKS))
_CODES = {card: RANK_CODES[card.rank] + card.suit.name[0] for card in ONE_DECK}
_NAMES = {
    Card(rank, suit): name
    for rank, word in enumerate(RANK_NAMES)
    for suit, name in (
        (Suit.CLUBS, msg("{rank} of clubs", rank=word)),
        (Suit.DIAMONDS, msg("{rank} of diamonds", rank=word)),
        (Suit.HEARTS, msg("{rank} of hearts", rank=word)),
        (Suit.SPADES, msg("{rank} of spades", rank=word)),
    )
}
CARD_BY_CODE = {code: card for card, code in _CODES.items()}


def read_cards(text: str) -> Cards:
    """Read cards in their saved form, `AS TD 9H`."""
    try:
        return tuple(map(CARD_BY_CODE.__getitem__, text.split()))
    except KeyError as error:
        raise ValueError(f"not a card: {error}") from None


def write_cards(cards: Iterable[Card], between: str = " ") -> str:
    return between.join(map(_CODES.__getitem__, cards))
