"""A player's settings. Each is declared here alone: its /settings option, its column and its default follow."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self, get_args

from bot.text.catalogues import LANGUAGES, nearest_locale
from bot.text.messages import Message, msg, msg_as, verbatim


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


class Challenges(Value):
    ON = "on", msg_as("challenges", "Allowed")
    OFF = "off", msg_as("challenges", "Not allowed")


class Stock(Value):
    SHOWN = "shown", msg_as("seen stock", "Shown")
    HIDDEN = "hidden", msg_as("seen stock", "Hidden")


_AUTO = {"AUTO": ("auto", msg_as("language", "Automatic"))}
# Made from the catalogues' list, which mypy can't follow.
Language: Any = Value("Language", _AUTO | {key: (key.lower(), verbatim(name)) for key, name in LANGUAGES.items()})  # type: ignore[arg-type]


@dataclass(frozen=True, slots=True)
class Preferences:
    tables: Annotated[Tables, msg_as("setting", "Tables"), msg("Who sees your tables")] = Tables.PUBLIC
    deck: Annotated[Deck, msg_as("setting", "Deck"), msg("How the cards look")] = Deck.CLASSIC
    contrast: Annotated[Contrast, msg_as("setting", "Contrast"), msg("The table's contrast")] = Contrast.STANDARD
    display: Annotated[Display, msg_as("setting", "Display"), msg("The table as a picture or as text")] = (
        Display.PICTURE
    )
    deals: Annotated[Deals, msg_as("setting", "Deals"), msg("What /new deals")] = Deals.WINNABLE
    leaderboards: Annotated[Leaderboards, msg_as("setting", "Leaderboards"), msg("Whether leaderboards list you")] = (
        Leaderboards.ON
    )
    challenges: Annotated[Challenges, msg_as("setting", "Challenges"), msg("Whether others can challenge you")] = (
        Challenges.ON
    )
    stock: Annotated[Stock, msg_as("setting", "Stock"), msg("The stock cards you have seen")] = Stock.SHOWN
    language: Annotated[Value, msg_as("setting", "Language"), msg("Your language")] = Language.AUTO
    last_locale: str = ""  # no setting: what the player's client last said, for commands that carry no locale

    @property
    def chose_language(self) -> bool:
        return bool(self.language != Language.AUTO)

    @property
    def shows_stock(self) -> bool:
        return self.stock == Stock.SHOWN

    def locale(self, of_request: str) -> str:
        return nearest_locale(self.language if self.chose_language else of_request or self.last_locale)

    @classmethod
    def read(cls, saved: Mapping[Any, Any]) -> Self:
        """What was never chosen, or can't be read, has its default."""
        chosen: dict[str, Any] = {each.name: each.values.get(saved[each.name], each.default) for each in SETTINGS}
        return cls(**chosen, last_locale=saved["locale"] or "")


class Names(NamedTuple):
    """What a player is called: everywhere, and in the server where they are."""

    account: str
    here: str


class Setting(NamedTuple):
    name: str
    title: Message
    description: Message
    default: Value
    values: Mapping[str, Value]


SETTINGS = tuple(
    Setting(
        each.name,
        get_args(each.type)[1],
        get_args(each.type)[2],
        each.default,
        {str(value): value for value in type(each.default)},
    )
    for each in fields(Preferences)
    if isinstance(each.default, Value)
)
