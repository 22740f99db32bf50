"""What a line of text means, before it meets a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from bot.engine.cards import Card
from bot.engine.moves import Pile

MOST_STEPS = 200  # in one line, where each draw is a step


class Shortcut(StrEnum):
    NEXT = "next"
    AUTO = "auto"
    FINISH = "finish"
    LOOK = "look through the stock"


@dataclass(frozen=True, slots=True)
class Draws:
    times: int = 1


@dataclass(frozen=True, slots=True)
class TypedMove:
    """`SOURCE [CARD] [TARGET] [COUNT]`, with whatever was left out still open."""

    source: Pile | None = None
    card: Card | None = None
    target: Pile | None = None
    count: int | None = None
    onto: Card | None = None  # the target, named by its top card
    draws: int | None = field(
        default=None, compare=False
    )  # from a button's label. With several decks, it tells which copy of the card is meant.


TypedStep = Draws | Shortcut | TypedMove


@dataclass(frozen=True, slots=True)
class Line:
    """Steps played together, and undone together."""

    steps: tuple[TypedStep, ...]
    deliberate: bool = True  # has a full verb, or a source and a target, so it is not ordinary talk
    texts: tuple[str, ...] = field(default=(), compare=False)  # each step, in a form that reads back to it


def around(texts: Sequence[str], index: int) -> tuple[str, str]:
    """The text of a line before one of its steps, and after it."""
    comma = ", " if len(texts) < 20 else ","  # a long line must not grow past the limit
    return "".join(text + comma for text in texts[:index]), "".join(comma + text for text in texts[index + 1 :])


@dataclass(frozen=True, slots=True)
class Command:
    """A verb that stands alone on its line. `str` gives text that parses back to it."""

    verb: str
    options: Mapping[str, str] = field(default_factory=dict)
    deliberate: bool = True
    typed: str = field(default="", compare=False)  # the line as it was written, for refusals to quote

    def number(self, name: str) -> int | None:
        return int(self.options[name]) if name in self.options else None

    def __str__(self) -> str:
        return " ".join((self.verb, *(f"{name}:{value}" for name, value in self.options.items())))
