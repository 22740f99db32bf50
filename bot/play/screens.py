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

LONGEST_COMMAND = 50  # characters in an action's command, so that it fits in a Discord button's id
MOST_LISTED = 25  # entries in a menu
THE_PLAYERS = Preferences()  # A screen with these preferences gets the player's own, which the service fills in.
LONGEST_THINK_MS = 60_000  # A longer gap between commands is a pause, and counts as only this long.


class Audience(StrEnum):
    PUBLIC = auto()
    QUIET = auto()  # shown only to the player where possible, but harmless if others see it
    PRIVATE = auto()  # never shown where others can see it
    SEALED = auto()  # shows a shared deal's cards, so it is never a lasting message, even in a DM

    @property
    def aside(self) -> "Audience":
        """The audience for a note about a table that has this audience.

        The note may name cards, but only its player needs it.
        """
        return Audience.QUIET if self is Audience.PUBLIC else self


class GameVersion(NamedTuple):
    """A game's number, and the version that it had when its table was shown."""

    game: int
    version: int


def version_of(game: Game) -> GameVersion:
    return GameVersion(game.number, game.version)


class Role(StrEnum):
    MAIN = auto()
    ADVICE = auto()  # what this screen puts forward, such as the coach's plan
    STEP = auto()  # the only way forward from here, as in the lesson
    ANSWER = auto()  # answers a question, as a typed yes or no also does
    STOCK = auto()  # a way to see the stock
    TOOL = auto()  # under every running table, and always in the same order
    PAGE = auto()
    SECONDARY = auto()
    ELSEWHERE = auto()  # opens this table in another front end
    MORE = auto()  # seldom wanted, so it can go in a menu
    TYPED = auto()  # It is never shown as a button. Its label is words from the text, which a player may type back.


class Tone(StrEnum):
    PLAIN = auto()
    PRIMARY = auto()
    GOOD = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Action:
    """A button or a menu entry. The player could also type its `command`, or its `label`."""

    label: Message
    command: str
    tone: Tone = Tone.PLAIN
    role: Role = Role.MAIN
    enabled: bool = True
    for_anyone: bool = False
    replaces: bool = True  # whether its answer takes the place of this screen
    # If this button plays a move that is also on offer, that offer's command. The move then gets no second button.
    plays: str = ""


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


class Clock(NamedTuple):
    """A game's time, as it is scored."""

    ms: int = 0
    runs: int = 0  # how much longer it runs if no move is made


def clock_of(game: Game, now: int) -> Clock:
    if not game.playing or game.played_at is None:
        return Clock(game.active_ms)
    thinking = max(0, min(now - game.played_at, LONGEST_THINK_MS))
    return Clock(game.active_ms + thinking, LONGEST_THINK_MS - thinking)


@dataclass(frozen=True, slots=True)
class Board:
    heading: Message
    status: Status
    view: View
    marks: Marks
    moves: Sequence[Offer]  # every move that can be played, the likeliest first
    on_record: bool  # False for a side table, such as the lesson's
    clock: Clock = field(default_factory=Clock)
    deadline: int | None = None  # when its time runs out, in milliseconds since 1970
    shared: bool = False  # Anyone may use its controls.


@dataclass(frozen=True, slots=True)
class DataFile:
    """The player's export. It can be large, so the front end fetches it."""


class Figure(NamedTuple):
    content: Drawing | Film | DataFile
    description: Message
    in_words: Message = NOTHING  # a fuller text for the screen, used where the figure can't be shown


class Upkeep(StrEnum):
    """How a front end that posts messages treats this one."""

    LIVE = auto()  # It is everyone's, like a race's. Any press on it refreshes it, and so may a timed job.
    LATEST_ONLY = auto()  # It replaces the player's last message of the same name in that channel.
    ONCE = auto()  # It shares a result. If it doesn't arrive, the player may share again.
    LAUNCH = auto()  # It links to the touch table, which a front end may open directly instead.


class Topic(NamedTuple):
    upkeep: Upkeep
    name: str = ""  # such as "stats" or "race"
    number: int = 0  # of the race, or of the game
    version: int = 0  # of the game, on a live message that shows one
    anew: bool = False  # A live message is posted again, even in answer to a press on it.


class PostedAt(NamedTuple):
    message: int
    channel: int | None  # None where the bot can't reach the channel by itself


class Note(NamedTuple):
    """Some text and its buttons, to go on a screen."""

    text: Message = NOTHING
    actions: Sequence[Action] = ()


class Suggestion(NamedTuple):
    """An autocomplete entry. Its name and its value mean the same command, because a chat client may send either."""

    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Screen:
    """The answer to a command.

    Its `text` may use Markdown's bold and code. Anything that a player typed is in it as plain words.
    """

    text: Message
    audience: Audience = Audience.QUIET
    ok: bool = True
    actions: Sequence[Control] = ()  # within a role, the likeliest first
    game_version: GameVersion | None = None  # the table that the actions apply to
    board: Board | None = None
    figure: Figure | None = None
    focus: Focus | None = None  # where typed commands go from now on, if that changes
    reopen: str = ""  # a command that gives this screen again
    topic: Topic | None = None
    pings: int | None = None  # the one player whom the message notifies, when it is first posted
    removes: PostedAt | None = None  # an earlier message that is of no more use
    # A second screen: a private note beside a public screen, or the public message behind a private answer.
    companion: "Screen | None" = None
    details: Mapping[str, Any] = field(default_factory=dict)  # JSON for programs, such as `canfield play --json`
    locale: str = ""  # the player's language, unless the command names another
    preferences: Preferences = THE_PLAYERS

    @property
    def asks(self) -> bool:
        return any(isinstance(each, Action) and each.role is Role.ANSWER for each in self.actions)


def refused(text: Message, *offers: Action) -> Screen:
    return Screen(text, ok=False, actions=offers)
