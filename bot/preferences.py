"""A player's settings. Each is declared here alone: its /settings option, its column and its default follow."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self, get_args

from bot.text.messages import Message, msg, msg_as


class Value(StrEnum):
    """One value of a setting: what is typed and saved, and what menus call it."""

    label: Message

    def __new__(cls, typed: str, label: Message) -> Self:
        value = str.__new__(cls, typed)
        value._value_, value.label = typed, label
        return value


class Tables(Value):
    PUBLIC = "public", msg_as("tables", "Public")
    PRIVATE = "private", msg_as("tables", "Private")


class Deck(Value):
    CLASSIC = "classic", msg_as("deck", "Classic")
    COLOUR_BLIND = "colour-blind", msg_as("deck", "Colour-blind")


class Contrast(Value):
    STANDARD = "standard", msg_as("contrast", "Standard")
    HIGH = "high", msg_as("contrast", "High")


class Display(Value):
    PICTURE = "picture", msg_as("display", "Picture")
    TEXT = "text", msg_as("display", "Text")


class Deals(Value):
    WINNABLE = "winnable", msg_as("deals", "Any winnable deal")
    GENTLE = "gentle", msg_as("deals", "Gentle")
    NORMAL = "normal", msg_as("deals", "Normal")
    HARD = "hard", msg_as("deals", "Hard")
    RANDOM = "random", msg_as("deals", "Purely random")


class Leaderboards(Value):
    ON = "on", msg_as("leaderboards", "Listed")
    OFF = "off", msg_as("leaderboards", "Not listed")


class Stock(Value):
    SHOWN = "shown", msg_as("seen stock", "Shown")
    HIDDEN = "hidden", msg_as("seen stock", "Hidden")


@dataclass(frozen=True, slots=True)
class Preferences:
    tables: Annotated[Tables, msg("Who sees your tables")] = Tables.PUBLIC
    deck: Annotated[Deck, msg("How the cards look")] = Deck.CLASSIC
    contrast: Annotated[Contrast, msg("The table's contrast")] = Contrast.STANDARD
    display: Annotated[Display, msg("The table as a picture or as text")] = Display.PICTURE
    deals: Annotated[Deals, msg("What /new deals")] = Deals.WINNABLE
    leaderboards: Annotated[Leaderboards, msg("Whether leaderboards list you")] = Leaderboards.ON
    stock: Annotated[Stock, msg("The stock cards you have seen")] = Stock.SHOWN

    @classmethod
    def read(cls, saved: Mapping[Any, Any]) -> Self:
        """What was never chosen, or can't be read, has its default."""
        chosen: dict[str, Any] = {each.name: each.values.get(saved[each.name], each.default) for each in SETTINGS}
        return cls(**chosen)


class Setting(NamedTuple):
    name: str
    description: Message
    default: Value
    values: Mapping[str, Value]


SETTINGS = tuple(
    Setting(each.name, get_args(each.type)[1], each.default, {str(value): value for value in type(each.default)})
    for each in fields(Preferences)
    if isinstance(each.default, Value)
)
