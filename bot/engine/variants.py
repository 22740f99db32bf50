"""Every game that the bot plays, each as one record of rules. No other code names a game.

An id keeps its rules for good, because saved games replay under them. Other rules get another id.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.engine.cards import ACE, ONE_DECK, Suit
from bot.text.messages import NOTHING, Message, msg, msg_as


class Building(Enum):
    """Which suits go on a tableau card. The rank is always one lower."""

    ALTERNATING = auto()
    IN_SUIT = auto()
    ANY_SUIT = auto()


class Runs(Enum):
    """Which face-up cards move from one tableau pile to another."""

    ANY = auto()
    WHOLE_PILE = auto()
    TOP_OR_WHOLE = auto()


class Spaces(Enum):
    """What a player may put in an empty tableau pile."""

    ANY = auto()
    WASTE_ONLY = auto()
    KINGS = auto()


@dataclass(frozen=True, slots=True)
class Variant:
    """The defaults are Canfield's rules."""

    id: str
    name: Message
    code_letter: str  # starts this game's deal codes

    # The deal.
    decks: int = 1
    reserve: int = 13
    piles: int = 4
    base: int | None = None  # the rank that foundations start from. With None, the first card dealt to them decides.
    base_starts_home: bool = False  # every card of that fixed rank is taken out of the deck and put on a foundation
    staircase: bool = False  # the nth tableau pile gets n cards, and only its last is face up

    # The play.
    draw: int = 3
    building: Building = Building.ALTERNATING
    builds_on_base: bool = True  # whether the tableau goes round the corner, as a King on an Ace does with base Ace
    runs: Runs = Runs.ANY
    spaces: Spaces = Spaces.ANY
    reserve_fills_spaces: bool = True
    open_reserve: bool = False  # all of the reserve is face up, though still only its top card plays
    passes: int | None = None  # through the stock. None is unlimited.
    take_backs: bool = True  # whether a foundation's top card may come back to the tableau

    # How the game is offered.
    short_name: Message = NOTHING  # for buttons, if its name is long
    summary: Message = NOTHING  # one line on how it differs
    percent_won: int | None = None  # of random deals, by the coach, as `make bench ARGS=coach` measures it
    aliases: tuple[str, ...] = ()  # other names that find it, in lower case
    featured: bool = False  # New game has a button for it. The other games are under More.
    has_daily: bool = False
    has_puzzles: bool = False  # `python -m bot.puzzles` makes a set for it
    # The fewest wins in 30 casual games that make a deal normal, and gentle. None where deals differ too little.
    grades: tuple[int, int] | None = None
    on_daily_post: bool = False  # the post is about the default game, and has a button for this game's daily too

    def __hash__(self) -> int:
        return hash(self.id)  # caches look variants up on every move, and hashing every field is slow

    @property
    def cards(self) -> int:
        return len(ONE_DECK) * self.decks

    @property
    def starts_from_aces(self) -> bool:
        """Everyone expects foundations to, so such a game never speaks of a base rank."""
        return self.base == ACE

    @property
    def hides_only_reserve(self) -> bool:
        """Whether the reserve holds the only cards that a player can't freely look at."""
        return not self.staircase and self.passes is None

    @property
    def has_lesson(self) -> bool:
        """The lesson teaches the reserve, the base rank and looking through the stock, so it suits only such games."""
        return self.base is None and self.reserve_fills_spaces and self.passes is None

    @property
    def dealt_home(self) -> int:
        """How many cards the deal puts on the foundations."""
        return 1 if self.base is None else len(Suit) * self.decks * self.base_starts_home

    @property
    def dealt_face_down(self) -> int:
        """How many tableau cards are dealt face down."""
        return sum(range(self.piles)) if self.staircase else 0

    @property
    def stock(self) -> int:
        return self.cards - self.reserve - self.dealt_home - self.dealt_face_down - self.piles

    @property
    def turnovers(self) -> int | None:
        """How many times the waste can be turned over in a game."""
        return None if self.passes is None else self.passes - 1


def _drawing(*numbers: str, games: tuple[str, ...]) -> tuple[str, ...]:
    """Aliases such as `klondike draw 1` and `turn one klondike`."""
    draws = [f"{verb} {number}" for verb in ("draw", "turn") for number in numbers]
    return tuple(name for game in games for draw in draws for name in (f"{game} {draw}", f"{draw} {game}"))


_KLONDIKE_NAMES = ("klondike", "solitaire", "patience")

CANFIELD = Variant(
    "canfield",
    msg("Canfield"),
    "C",
    summary=msg("Four piles and a reserve of 13 to dig through"),
    aliases=("demon", "demon patience", "canfield solitaire", *_drawing("3", "three", games=("canfield",))),
    featured=True,
    has_daily=True,
    has_puzzles=True,
    grades=(2, 8),
    percent_won=87,
)
KLONDIKE = Variant(
    "klondike",
    msg("Klondike"),
    "K",
    reserve=0,
    piles=7,
    base=ACE,
    staircase=True,
    builds_on_base=False,
    spaces=Spaces.KINGS,
    reserve_fills_spaces=False,
    summary=msg("The solitaire that everyone knows, drawing three"),
    aliases=(
        # Translators: what players call Klondike, with commas between. It is never shown.
        msg_as("typed", "solitaire, patience"),
        *("klondike solitaire", "classic solitaire", "draw 3", "draw three", "turn 3", "turn three"),
        *_drawing("3", "three", games=_KLONDIKE_NAMES),
    ),
    featured=True,
    on_daily_post=True,
    has_daily=True,
    has_puzzles=True,
    grades=(1, 4),
    percent_won=47,
)
QUADRUPLE = Variant(
    "quadruple",
    msg("Quadruple Canfield"),
    "Q",
    decks=4,
    reserve=39,
    piles=8,
    short_name=msg("Quadruple"),
    summary=msg("Four decks and eight piles, for a long and forgiving game"),
    aliases=("quad",),
    featured=True,
    has_daily=True,
    has_puzzles=True,
    percent_won=100,
)
KLONDIKE_ONE = replace(
    KLONDIKE,
    id="klondike-one",
    name=msg("Draw-One Klondike"),
    code_letter="J",
    draw=1,
    summary=msg("Klondike, drawing one card at a time"),
    aliases=("draw 1", "turn 1", "turn one", *_drawing("1", "one", games=_KLONDIKE_NAMES)),
    featured=False,
    has_daily=False,
    has_puzzles=False,
    on_daily_post=False,
    grades=(3, 15),
    percent_won=73,
)
DRAW_ONE = Variant(
    "draw-one",
    msg("Draw-One Canfield"),
    "N",
    draw=1,
    summary=msg("Canfield, drawing one card at a time"),
    aliases=_drawing("1", "one", games=("canfield",)),
    grades=(5, 20),
    percent_won=99,
)
DOUBLE = Variant(
    "double",
    msg("Double Canfield"),
    "D",
    decks=2,
    piles=5,
    summary=msg("Two decks and five piles"),
    grades=(5, 10),
    percent_won=100,
)
TRIPLE = Variant(
    "triple",
    msg("Triple Canfield"),
    "T",
    decks=3,
    reserve=26,
    piles=7,
    summary=msg("Three decks and seven piles"),
    percent_won=100,
)
STRICT = Variant(
    "strict",
    msg("Strict Canfield"),
    "S",
    builds_on_base=False,
    runs=Runs.WHOLE_PILE,
    spaces=Spaces.WASTE_ONLY,
    take_backs=False,
    summary=msg("Only whole piles move, and no card comes back"),
    grades=(2, 8),
    percent_won=53,
)
SUPERIOR = Variant(
    "superior",
    msg("Superior Canfield"),
    "P",
    reserve_fills_spaces=False,
    open_reserve=True,
    summary=msg("The reserve is face up, and you fill the spaces"),
    grades=(1, 4),
    percent_won=95,
)
RAINFALL = Variant(
    "rainfall",
    msg("Rainfall"),
    "F",
    draw=1,
    passes=3,
    summary=msg("Canfield, drawing one card, in three passes"),
    grades=(3, 16),
    percent_won=85,
)
RAINBOW = Variant(
    "rainbow",
    msg("Rainbow"),
    "R",
    draw=1,
    building=Building.ANY_SUIT,
    passes=1,
    summary=msg("Build in any suit, with only one pass"),
    grades=(1, 8),
    percent_won=62,
)
CHAMELEON = replace(
    RAINBOW,
    id="chameleon",
    name=msg("Chameleon"),
    code_letter="M",
    reserve=12,
    piles=3,
    summary=msg("Build in any suit on three piles, in one pass"),
    grades=(1, 3),
    percent_won=13,
)
STOREHOUSE = Variant(
    "storehouse",
    msg("Storehouse"),
    "H",
    base=ACE + 1,
    base_starts_home=True,
    draw=1,
    building=Building.IN_SUIT,
    runs=Runs.WHOLE_PILE,
    spaces=Spaces.WASTE_ONLY,
    passes=3,
    take_backs=False,
    summary=msg("The Twos start home; build in suit, in three passes"),
    aliases=("thirteen up",),
    grades=(20, 29),
    percent_won=46,
)
TOAD = Variant(
    "toad",
    msg("American Toad"),
    "A",
    decks=2,
    reserve=20,
    piles=8,
    draw=1,
    building=Building.IN_SUIT,
    runs=Runs.TOP_OR_WHOLE,
    spaces=Spaces.WASTE_ONLY,
    passes=2,
    take_backs=False,
    summary=msg("Two decks and eight piles; build in suit, in two passes"),
    grades=(24, 30),
    percent_won=96,
)

_FEATURED = (CANFIELD, KLONDIKE, QUADRUPLE)
_OTHERS = (KLONDIKE_ONE, DRAW_ONE, DOUBLE, TRIPLE, STRICT, SUPERIOR, RAINFALL, RAINBOW, CHAMELEON, STOREHOUSE, TOAD)

VARIANTS = {variant.id: variant for variant in (*_FEATURED, *_OTHERS)}  # in the order that menus list them
DEFAULT_VARIANT = CANFIELD
MOST_PILES = max(variant.piles for variant in VARIANTS.values())
