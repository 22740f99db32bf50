"""The one table of commands. The parser, the slash commands, /help and the docs' reference all read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.engine.variants import CANFIELD, QUADRUPLE, VARIANTS


class Kind(Enum):
    CHOICE = auto()
    NUMBER = auto()
    TEXT = auto()
    SUBCOMMAND = auto()


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    kind: Kind = Kind.CHOICE
    choices: Mapping[str, str] = field(default_factory=dict)  # what is typed, and what menus call it
    required: bool = False
    suggests: bool = False


@dataclass(frozen=True)
class Verb:
    name: str
    summary: str
    options: tuple[Option, ...] = ()
    slash: bool = True
    listed: bool = True  # False for those that only buttons send

    @property
    def usage(self) -> str:
        words = [self.name]
        for option in self.options:
            word = "|".join(option.choices) if option.kind is Kind.SUBCOMMAND else option.name
            words.append(word if option.required else f"[{word}]")
        return " ".join(words)


def _variant(description: str, *only: str) -> Option:
    return Option("variant", description, choices={key: VARIANTS[key].name for key in only or VARIANTS})


def _number(name: str, description: str, *, required: bool = False) -> Option:
    return Option(name, description, Kind.NUMBER, required=required)


DAILY_VARIANTS = (CANFIELD.id, QUADRUPLE.id)
DIFFICULTIES = {
    "winnable": "Any winnable deal",
    "gentle": "Gentle",
    "normal": "Normal",
    "hard": "Hard",
    "random": "Purely random",
}
SETTINGS = (
    Option("tables", "Who sees your tables", choices={"public": "Public", "private": "Private"}),
    Option("deck", "How the cards look", choices={"classic": "Classic", "colour-blind": "Colour-blind"}),
    Option("contrast", "The table's contrast", choices={"standard": "Standard", "high": "High"}),
    Option("display", "The table as a picture or as text", choices={"picture": "Picture", "text": "Text"}),
    Option("deals", "What /new deals", choices=DIFFICULTIES),
    Option("leaderboards", "Whether leaderboards list you", choices={"on": "Listed", "off": "Not listed"}),
)
PERIODS = {"today": "Today's daily", "week": "This week", "all": "All time"}
_DATA_ACTIONS = {"export": "Send me my games as JSON", "delete": "Delete everything saved about me"}
_PAST_GAME = _number("game", "Its number in /history (default: the last one)")
_GAME = _number("game", "The game's number", required=True)
_PAGE = _number("page", "Which page")

# What the one text option of `resume` may hold.
GAME_TO_RESUME = Verb(
    "resume", "", (_variant("Which game"), Option("kind", "", choices={"daily": "Daily"}), _number("number", ""))
)

VERBS = {
    verb.name: verb
    for verb in (
        Verb(
            "new",
            "Deal a game",
            (
                _variant("Which game (default: Canfield)"),
                Option("deal", "A deal code or a whole deck, for a practice game", Kind.TEXT),
                Option("difficulty", "What kind of deal (default: your setting)", choices=DIFFICULTIES),
            ),
        ),
        Verb(
            "move",
            "Move cards: t2 f, w t1, or several at once",
            (Option("moves", "Such as t2 f, or w t1, r f, draw", Kind.TEXT, required=True, suggests=True),),
        ),
        Verb("draw", "Turn cards from the stock", (_number("times", "How many draws"),)),
        Verb("next", "Draw until a card can be played"),
        Verb("auto", "Send home every card that fits"),
        Verb("finish", "Play out a game that only needs draws and moves home"),
        Verb("undo", "Take back your last command", (_number("times", "How many commands"),)),
        Verb("redo", "Play again what you took back", (_number("times", "How many commands"),)),
        Verb("table", "Show your current game"),
        Verb(
            "resume",
            "Switch to an unfinished game",
            (Option("game", "A variant, daily, or the game's number", Kind.TEXT, suggests=True),),
        ),
        Verb("restart", "Start the same deal again, as practice"),
        Verb("resign", "Give up your current game"),
        Verb("hint", "The next step of a winning line (sees face-down cards)"),
        Verb("check", "Can I still win? (sees face-down cards)"),
        Verb("review", "Find the step that lost a game (sees face-down cards)", (_PAST_GAME,)),
        Verb("daily", "Play today's deal, the same for everyone", (_variant("Which game", *DAILY_VARIANTS),)),
        Verb(
            "leaderboard",
            "This server's best games",
            (Option("period", "Which board (default: today)", choices=PERIODS), _variant("Which game"), _PAGE),
        ),
        Verb("stats", "Your wins, streaks and records", (_variant("One game only (default: all)"),)),
        Verb("history", "Your past games", (_PAGE,)),
        Verb("replay", "Watch a finished game", (_PAST_GAME,)),
        Verb("settings", "Privacy, deck, contrast, text tables and deals", SETTINGS),
        Verb(
            "mydata",
            "Export or delete your data",
            (Option("action", "What to do", Kind.SUBCOMMAND, _DATA_ACTIONS, required=True),),
        ),
        Verb("rules", "How the game is played", (_variant("Which game (default: your current one)"),)),
        Verb("help", "How to play here, and every command"),
        Verb("games", "List your unfinished games", slash=False),
        Verb("again", "Play a past game's deal again, as practice", (_PAST_GAME,), slash=False),
        Verb("share", "Post a finished daily's result, without spoilers", (_PAST_GAME,), slash=False),
        Verb("yes", "Agree to the question just asked", (_number("question", "Sent by its button"),), slash=False),
        Verb("no", "Decline it", (_number("question", "Sent by its button"),), slash=False),
        Verb("show", "Show one game, and a page of its moves", (_GAME, _PAGE), slash=False, listed=False),
        Verb(
            "try",
            "Play the deal of another player's finished game",
            (_number("player", "Whose", required=True), _GAME, _number("version", "Which save", required=True)),
            slash=False,
            listed=False,
        ),
    )
}
