"""What a front end gets back: plain data that says what to show, never how. It holds no face-down card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple

from bot.engine.view import View
from bot.play.display.offers import Offer
from bot.preferences import Preferences
from bot.render.figures import Drawing, Film
from bot.render.marks import Marks
from bot.store.records import Focus, Game, Status
from bot.text.messages import NOTHING, Message

LONGEST_COMMAND = 50  # of an action, so that any front end can carry it
MOST_LISTED = 25  # in a menu
THE_PLAYERS = Preferences()  # stands for the player's own settings, which the service fills in


class Audience(StrEnum):
    PUBLIC = auto()
    QUIET = auto()  # for the player, but harmless where others must see it
    PRIVATE = auto()  # never where others can see it
    SEALED = auto()  # a shared deal's cards: only where they leave nothing behind

    @property
    def aside(self) -> "Audience":
        """For a note about a table with this audience. It may name its cards, but is of use to nobody else."""
        return Audience.QUIET if self is Audience.PUBLIC else self


class GameVersion(NamedTuple):
    """A game, as it stood when it was shown."""

    game: int
    version: int


def version_of(game: Game) -> GameVersion:
    return GameVersion(game.number, game.version)


class Role(StrEnum):
    MAIN = auto()
    ADVICE = auto()  # what this screen puts forward, such as the coach's plan
    STEP = auto()  # the one way on from here, as in the lesson
    ANSWER = auto()  # to a question that a typed yes or no also answers
    STOCK = auto()  # a way to see the stock
    TOOL = auto()  # under every running table, and always in the same order
    PAGE = auto()
    SECONDARY = auto()
    ELSEWHERE = auto()  # opens this table in another front end
    MORE = auto()  # seldom wanted, so it can be put away
    TYPED = auto()  # never shown: words of the text that a player may type back


class Tone(StrEnum):
    PLAIN = auto()
    PRIMARY = auto()
    GOOD = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Action:
    """`command` is text that the player could also type, and so is `label`."""

    label: Message
    command: str
    tone: Tone = Tone.PLAIN
    role: Role = Role.MAIN
    enabled: bool = True
    for_anyone: bool = False
    replaces: bool = True  # whether its answer takes the place of this screen
    plays: str = ""  # the command of a move on offer that it stands for, which then needs no button of its own


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: Message
    actions: Sequence[Action]


@dataclass(frozen=True, slots=True)
class Picker:
    """A menu of the server's channels or members, which the front end fills. The ids picked follow `command`."""

    prompt: Message
    command: str
    of: Literal["channels", "text channels", "members"]
    picked: Sequence[int] = ()
    most: int = 1


Control = Action | Menu | Picker


@dataclass(frozen=True, slots=True)
class Board:
    heading: Message
    status: Status
    view: View
    marks: Marks
    moves: Sequence[Offer]  # every one that can be played, the likeliest first
    on_record: bool  # False for a side table, such as the lesson's
    deadline: int | None = None  # when its time runs out, in milliseconds since 1970


@dataclass(frozen=True, slots=True)
class DataFile:
    """The player's export. It can be large, so the front end fetches it."""


class Figure(NamedTuple):
    content: Drawing | Film | DataFile
    description: Message
    in_words: Message = NOTHING  # the screen's text where this isn't shown, if it needs a fuller one


class Upkeep(StrEnum):
    """How a front end that posts messages treats this one."""

    LIVE = auto()  # It is everyone's, like a race's. Any press on it refreshes it, and so may a timed job.
    LATEST_ONLY = auto()  # It replaces the player's last message of the same name in that channel.
    ONCE = auto()  # It shares a result. If it doesn't arrive, the player may share again.
    LAUNCH = auto()  # It links to the touch table, which a front end may open directly instead.


class Topic(NamedTuple):
    upkeep: Upkeep
    name: str = ""  # such as "stats" or "race"
    number: int = 0  # of the race, or of the shared game


class PostedAt(NamedTuple):
    message: int
    channel: int | None  # None where the bot can't reach the channel by itself


class Note(NamedTuple):
    """Some text and its buttons, to go on a screen."""

    text: Message = NOTHING
    actions: Sequence[Action] = ()


class Suggestion(NamedTuple):
    """Both read as the same command, because a chat client may send either."""

    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Screen:
    """`text` is light Markdown: bold and code. What a player typed is in it only as plain words."""

    text: Message
    audience: Audience = Audience.QUIET
    ok: bool = True
    actions: Sequence[Control] = ()  # within a role, the likeliest first
    game_version: GameVersion | None = None  # the table that they act on
    board: Board | None = None
    figure: Figure | None = None
    focus: Focus | None = None  # where typed commands go from now on, if that changes
    reopen: str = ""  # a command that gives this screen again
    topic: Topic | None = None
    removes: PostedAt | None = None  # an earlier message that is of no more use
    companion: "Screen | None" = None  # a note beside a public screen, or the public one behind a private answer
    details: Mapping[str, Any] = field(default_factory=dict)  # for programs
    locale: str = ""  # the player's, unless a use case names another
    preferences: Preferences = THE_PLAYERS

    @property
    def asks(self) -> bool:
        return any(isinstance(each, Action) and each.role is Role.ANSWER for each in self.actions)


def refused(text: Message, *offers: Action) -> Screen:
    return Screen(text, ok=False, actions=offers)
