"""The plain moves, and the exact form in which logs and solver lines write them."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bot.engine.cards import CARD_BY_CODE, Card


class Area(StrEnum):
    STOCK = "s"
    WASTE = "w"
    RESERVE = "r"
    FOUNDATION = "f"


Pile = Area | int  # an int is a tableau pile, counted from 0


def pile_name(pile: Pile) -> str:
    """The name that is typed: `w`, `t3`."""
    return f"t{pile + 1}" if isinstance(pile, int) else pile.value


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Transfer:
    """`count` cards from one pile to another. `card` is set only to pick a foundation as the source."""

    source: Pile
    target: Pile
    count: int = 1
    card: Card | None = None

    def __str__(self) -> str:
        card = f" {self.card.code}" if self.card else ""
        count = f" {self.count}" if isinstance(self.source, int) and isinstance(self.target, int) else ""
        return f"move {pile_name(self.source)}{card} {pile_name(self.target)}{count}"


Move = Draw | Transfer
DRAW = Draw()

_TRANSFER = re.compile(r"move (t[1-9]|[rwf])(?: ([2-9TJQKA][CDHS]))? (t[1-9]|f)(?: ([0-9]{1,3}))?")


@lru_cache(maxsize=2048)
def read_move(text: str) -> Move:
    """The inverse of `str(move)`. What people type is read by `bot.notation`."""
    if text == "draw":
        return DRAW
    match = _TRANSFER.fullmatch(text)
    if not match:
        raise ValueError(f"not a move: {text!r}")
    source, card, target, count = match.groups()
    return Transfer(_read_pile(source), _read_pile(target), int(count or 1), CARD_BY_CODE.get(card))


def _read_pile(name: str) -> Pile:
    return int(name[1:]) - 1 if name.startswith("t") else Area(name)
