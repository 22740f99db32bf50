"""What a front end sends in and gets back. Nothing here holds a face-down card."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from bot.coach.advice import Advice
from bot.engine.view import View
from bot.notation.commands import Command
from bot.preferences import Contrast, Deck, Names, Preferences
from bot.render.marks import Marks
from bot.render.theme import Theme, theme_for
from bot.store.records import Game, Status
from bot.text.catalogues import ENGLISH
from bot.text.messages import NOTHING, Message, msg


class Audience(Enum):
    PUBLIC = auto()
    QUIET = auto()  # for the player, but harmless where others must see it
    PRIVATE = auto()  # never where others can see it
    SEALED = auto()  # a daily's cards: only in a reply that leaves nothing in the chat


class Anchor(NamedTuple):
    """The table that a button was under."""

    game: int
    version: int


def anchor_of(game: Game) -> Anchor:
    return Anchor(game.number, game.version)


def _ignore(audience: Audience, slow: bool) -> None:
    pass


class Limits(NamedTuple):
    """How much a front end can show at once."""

    buttons_in_a_row: int = 5
    menu_entries: int = 25
    suggestions: int = 25
    suggestion_length: int = 100
    command_length: int = 50  # of what a button sends


USUAL_LIMITS = Limits()


class Venue(NamedTuple):
    """What a front end knows of the server and channel that a command came from."""

    locale: str = ""  # the server's
    parent_channel: int | None = None  # of a thread
    manager: bool = False  # the player has Manage Server
    has_bot: bool = True  # False where only the player has installed it
    group_chat: bool = False  # other people are here, though it is no server
    forces_private: bool = False  # the server lets nobody else see this app's replies
    # What the bot would need to post in a channel; None if that is none of this server's.
    lacking: Callable[[int], Sequence[Message] | None] = lambda channel: ()


NOWHERE = Venue()


@dataclass(frozen=True, slots=True)
class Request:
    player: int
    guild: int | None = None
    anchor: Anchor | None = None
    name_of: Callable[[int], str] = lambda player: msg("Player {id}", id=player)  # for one whose name isn't known
    # Told who the reply will be for as soon as that is known, and whether a search comes first.
    before_reply: Callable[[Audience, bool], None] = _ignore
    pictures: bool = True
    upload_limit: int = 10 * 2**20
    locale: str = ENGLISH  # empty if the command came with none
    limits: Limits = USUAL_LIMITS
    channel: int | None = None
    names: Names | None = None  # the player's own
    escape: Callable[[str], str] = str  # makes someone's name show as plain text
    show_progress: Callable[[Message], None] = lambda text: None  # told what is going on while a search runs
    may_lose_answer: bool = False  # if so, the front end tells `Service.answered` about each answer that arrives
    venue: Venue = NOWHERE
    has_rivals: bool = False  # whether games played here can be ranked against other people's

    @property
    def own_name(self) -> str:
        return self.escape(self.names.here) if self.names else self.name_of(self.player)


class Tone(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    GOOD = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Choice:
    """A button or menu entry. `command` is text that the player could also type."""

    label: Message
    command: str
    tone: Tone = Tone.PLAIN
    enabled: bool = True
    for_anyone: bool = False
    replaces: bool = True  # whether its answer takes the place of the message that offered it
    keeps_up: bool = False  # for anyone, on a shared message that the answer's `refreshed` brings up to date


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: Message
    choices: Sequence[Choice]


@dataclass(frozen=True, slots=True)
class Picker(Menu):
    """A menu of the server's channels or members, which the front end fills. The ids picked follow `command`."""

    command: str
    of: Literal["channels", "text channels", "members"]
    picked: Sequence[int] = ()
    most: int = 1


Row = Sequence[Choice] | Menu


@dataclass(frozen=True, slots=True)
class Board:
    heading: Message
    status: Status
    view: View
    marks: Marks
    preferences: Preferences
    moves: Sequence[Choice] = ()  # the useful ones, best first


class SpareTable(NamedTuple):
    """A table's message that is no longer needed."""

    channel: int
    message: int
    ephemeral: bool
    remnant: "Reply | None" = None  # one line to leave in its place, if its game is over and worth remembering


class Attachment(NamedTuple):
    """A file that comes with a reply."""

    name: str
    data: bytes
    description: Message
    essential: bool = False  # the answer itself, rather than a picture of what the text says
    in_words: Message = NOTHING  # the reply's text where this can't be shown, if it needs a fuller one


@dataclass(frozen=True, slots=True)
class Reply:
    """`text` is light markdown, and holds nothing that a player typed but plain words."""

    text: Message
    audience: Audience = Audience.QUIET
    ok: bool = True
    controls: Sequence[Row] = ()
    anchor: Anchor | None = None  # the table that the controls act on
    board: Board | None = None  # without an anchor it is an illustration, and no game that commands go to
    attachment: Attachment | None = None
    asks: bool = False
    reopen: str = ""  # a command that gives this reply again, for when it can't be shown where it was asked for
    locale: str = ""  # the language to put it into; the request's, unless a use case names another
    advice: Advice | None = None  # the coach's answer, for programs
    takes_moves: Command | None = None  # a front end that remembers it sends typed moves there, as the option `move`
    needs_receipt: bool = False  # shows a move that the player may not have seen yet
    if_lost: Callable[[], Awaitable[None]] | None = None  # takes back what counted on its arriving
    spare_tables: Sequence[SpareTable] = ()  # to take down
    forgot_player: bool = False  # their data was just deleted, so nothing may be saved about this command
    aside: "Reply | None" = None  # a note for the player alone, to follow a public reply
    refreshed: "Reply | None" = None  # what the shared message that was pressed should now say
    only_latest: str = ""  # a kind of public message, of which the player's last in this channel is now surplus
    race: int | None = None  # this is that race's message, so tell `Service.race_posted` where it went


def refused(text: Message, *offers: Choice) -> Reply:
    return Reply(text, ok=False, controls=[offers] if offers else ())


def theme_of(preferences: Preferences) -> Theme:
    return theme_for(
        preferences.deck == Deck.COLOUR_BLIND, preferences.contrast == Contrast.HIGH, preferences.shows_stock
    )
