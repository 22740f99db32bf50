"""Deal codes, and the shuffle behind them. Both are fixed for good; docs/architecture.md specifies them."""

import hashlib
import itertools
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from bot.engine.cards import ONE_DECK, Cards
from bot.engine.table import Table
from bot.engine.variants import Variant

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32: no I, L, O or U
SEED_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards of one game. A deck that was written out has no code."""

    variant: Variant
    deck: Cards
    code: str | None = None

    @property
    def table(self) -> Table:
        return Table.deal(self.variant, self.deck)

    @classmethod
    def from_seed(cls, variant: Variant, seed: str) -> "Deal":
        body = variant.code_letter + seed
        code = body + check_character(body)
        return cls(variant, shuffle(seed, variant.decks), f"{code[:4]}-{code[4:8]}-{code[8:]}")

    @classmethod
    def random(cls, variant: Variant) -> "Deal":
        return cls.from_seed(variant, "".join(secrets.choice(ALPHABET) for _ in range(SEED_LENGTH)))


def check_character(body: str) -> str:
    # Odd weights are invertible modulo 32, so any one wrong character changes the sum.
    return ALPHABET[sum((2 * place + 1) * ALPHABET.index(letter) for place, letter in enumerate(body)) % 32]


def shuffle(seed: str, decks: int) -> Cards:
    """Fisher-Yates, drawing on SHA-256 with rejection so that every order is equally likely."""
    cards, stream = list(ONE_DECK * decks), _bytes_of(seed, decks)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        pick = next(byte for byte in stream if byte < 256 - 256 % choices) % choices
        cards[last], cards[pick] = cards[pick], cards[last]
    return tuple(cards)


def _bytes_of(seed: str, decks: int) -> Iterator[int]:
    for block in itertools.count():
        yield from hashlib.sha256(f"canfield:{decks}:{seed}:{block}".encode()).digest()
