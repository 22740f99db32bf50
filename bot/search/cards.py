"""Cards as the search numbers them.

A card is `4 * height + suit`. Its height is how many cards lie under it on a foundation. With base 5, the 5♣ is 0 and
the 6♣ is 4. So the base rank drops out of every rule, and the next card of a suit is always `card + 4`.
"""

from collections.abc import Iterable

from bot.engine.cards import RANKS, Card, Suit

SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)  # in this order, the odd numbers are red
DECK = len(SUITS) * RANKS
HIDDEN = 60  # stands for any card that the player has not seen


def numbers_of(cards: Iterable[Card | None], base: int) -> bytes:
    return bytes(4 * ((card.rank - base) % RANKS) + SUITS.index(card.suit) if card else HIDDEN for card in cards)


def card_of(number: int, base: int) -> Card:
    return Card((number // 4 + base) % RANKS, SUITS[number % 4])
