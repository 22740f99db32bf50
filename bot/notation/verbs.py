"""The one table of commands. The parser, the slash commands, /help and the docs' reference all read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from bot import preferences
from bot.engine.variants import VARIANTS
from bot.preferences import Deals
from bot.text.messages import NOTHING, Message, capitalised, msg, msg_as


class OptionType(Enum):
    CHOICE = auto()
    NUMBER = auto()
    TEXT = auto()
    FLAG = auto()
    PLAYER = auto()  # a mention, or an id after the option's name
    SUBCOMMAND = auto()


@dataclass(frozen=True)
class Option:
    name: str
    description: Message
    kind: OptionType = OptionType.CHOICE
    choices: Mapping[str, Message] = field(default_factory=dict)  # what is typed, and what menus call it
    required: bool = False
    suggests: bool = False


@dataclass(frozen=True)
class Verb:
    name: str
    summary: Message
    options: tuple[Option, ...] = ()
    slash: bool = True
    listed: bool = True  # False for those that only buttons send
    for_managers: bool = False  # of a server that the bot is in


def _variant(description: Message, *only: str) -> Option:
    return Option("variant", description, choices={key: VARIANTS[key].name for key in only or VARIANTS})


def _number(name: str, description: Message, *, required: bool = False) -> Option:
    return Option(name, description, OptionType.NUMBER, required=required)


def _for_buttons(name: str, *numbers: str) -> Verb:
    return Verb(
        name, NOTHING, tuple(_number(each, NOTHING, required=True) for each in numbers), slash=False, listed=False
    )


def _with_action(name: str, actions: tuple[str, ...], *options: Option) -> Verb:
    action = Option("action", NOTHING, choices=dict.fromkeys(actions, NOTHING), required=True)
    return Verb(name, NOTHING, (action, *options), slash=False, listed=False)


STEP_VERBS = {"move", "draw", "next", "auto", "finish"}  # the others stand alone on their line
DAILY_VARIANTS = tuple(variant.id for variant in VARIANTS.values() if variant.has_daily)
DIFFICULTIES = {str(value): value.label for value in Deals}
SETTINGS = tuple(
    Option(each.name, each.description, choices={typed: value.label for typed, value in each.values.items()})
    for each in preferences.SETTINGS
)
PERIODS = {
    "today": msg("Today's daily"),
    "league": msg("Weekly league"),
    "week": msg("This week's best wins"),
    "all": msg("All time"),
    "puzzles": msg("Puzzle ratings"),
    "sprint": msg("This week's sprints"),
}
PUZZLE_THEMES = {
    "threes": msg("shifting the threes"),
    "split": msg("splitting a run"),
    "take-back": msg("taking a card back"),
    "hold": msg("holding a card"),
    "twin": msg("which twin"),
    "space": msg("making a space"),
}
_PUZZLES = {
    "daily": msg("Today's puzzle"),
    "sprint": msg("Sprint: three minutes"),
    **{variant.id: variant.name for variant in VARIANTS.values() if variant.has_puzzles},
    "reserve": msg("Turn up a reserve card"),
    "face-down": msg("Turn up a face-down card"),
    "home": msg("Send a card home"),
    "clear": msg("Clear the reserve"),
    "only-move": msg("Find the only move"),
    "win": msg("Win from here"),
    **{key: capitalised(name) for key, name in PUZZLE_THEMES.items()},
    "mistakes": msg("My own mistakes"),
}
_DATA_ACTIONS = {"export": msg("Send me my games as JSON"), "delete": msg("Delete everything saved about me")}
HELP_TOPICS = {"friends": msg("With friends"), "learn": msg_as("button", "Learn")}
_DAILY_VARIANT = _variant(msg("Which game"), *DAILY_VARIANTS)
_PAST_GAME = _number("game", msg("Its number in /history (default: the last one)"))
_GAME = _number("game", msg("The game's number"), required=True)
_PAGE = _number("page", msg("Which page"))
_BOARD = (
    Option("period", msg("Which board (default: today)"), choices=PERIODS),
    _variant(msg("Which game")),
    _PAGE,
    _number("daily", msg("A past daily's number, to see its day or week")),
)

# What the one text option of `resume` may hold.
GAME_TO_RESUME = Verb(
    "resume",
    NOTHING,
    (_variant(msg("Which game")), Option("kind", NOTHING, choices={"daily": msg("Daily")}), _number("number", NOTHING)),
)

VERBS = {
    verb.name: verb
    for verb in (
        Verb(
            "new",
            msg("Deal a game"),
            (
                _variant(msg("Which game (default: Canfield)")),
                Option("deal", msg("A deal code or a whole deck, for a practice game"), OptionType.TEXT),
                Option("difficulty", msg("What kind of deal (default: your setting)"), choices=DIFFICULTIES),
                Option("together", msg("One table that everyone in this channel plays"), OptionType.FLAG),
            ),
        ),
        Verb(
            "move",
            msg("Move cards: t2 f, w t1, or several at once"),
            (Option("moves", msg("Such as t2 f, or w t1, r f, draw"), OptionType.TEXT, required=True, suggests=True),),
        ),
        Verb("draw", msg("Turn cards from the stock"), (_number("times", msg("How many draws")),)),
        Verb("next", msg("Draw until a card can be played")),
        Verb("auto", msg("Send home every card that fits")),
        Verb("finish", msg("Play out a game that only needs draws and moves home")),
        Verb("undo", msg("Take back your last command"), (_number("times", msg("How many commands")),)),
        Verb("redo", msg("Play again what you took back"), (_number("times", msg("How many commands")),)),
        Verb("table", msg("Show your current game")),
        Verb(
            "resume",
            msg("Switch to an unfinished game"),
            (Option("game", msg("A variant, daily, or the game's number"), OptionType.TEXT, suggests=True),),
        ),
        Verb("restart", msg("Start the same deal again, as practice")),
        Verb("resign", msg("Give up your current game")),
        Verb("coach", msg("A plan and its reason, from the cards you have seen")),
        Verb("hint", msg("The next step of a winning line (sees face-down cards)")),
        Verb("check", msg("Can I still win? (sees face-down cards)")),
        Verb(
            "review",
            msg("Step through the decisions that mattered in a finished game"),
            (_PAST_GAME, _number("point", msg("Which decision"))),
        ),
        Verb(
            "daily",
            msg("Play today's deal, the same for everyone"),
            (_DAILY_VARIANT, _number("number", msg("A past daily to play, off the leaderboards (default: today's)"))),
        ),
        Verb(
            "puzzle",
            msg("Solve a puzzle, and get a rating"),
            (
                Option(
                    "kind", msg("Today's, a sprint, a game, a goal, a theme, or your own mistakes"), choices=_PUZZLES
                ),
            ),
        ),
        Verb("leaderboard", msg("This server's daily results, league and best games"), _BOARD),
        Verb(
            "race",
            msg("Race up to seven others on the same deal, or challenge one friend"),
            (
                _variant(msg("Which game (default: Canfield)")),
                _number("minutes", msg("The time limit")),
                Option("opponent", msg("Challenge one friend, who has a day to play"), OptionType.PLAYER),
            ),
        ),
        Verb(
            "setup",
            msg("Choose this server's channels, daily post and language"),
            (Option("timezone", msg("For the daily post's hour, like Europe/Berlin or New York"), OptionType.TEXT),),
            for_managers=True,
        ),
        Verb(
            "stats",
            msg("Your wins, streaks and records"),
            (
                _variant(msg("One game only (default: all)")),
                Option("show", msg("How much to show (default: four figures)"), choices={"more": msg("More stats")}),
            ),
        ),
        Verb("history", msg("Your past games"), (_PAGE,)),
        Verb("replay", msg("Watch a finished game"), (_PAST_GAME,)),
        Verb("settings", msg("Privacy, deck, contrast, text tables and deals"), SETTINGS),
        Verb(
            "mydata",
            msg("Export or delete your data"),
            (Option("action", msg("What to do"), OptionType.SUBCOMMAND, _DATA_ACTIONS, required=True),),
        ),
        Verb("rules", msg("How the game is played"), (_variant(msg("Which game (default: your current one)")),)),
        Verb("help", msg("How to play here"), (Option("topic", msg("Which page"), choices=HELP_TOPICS),)),
        Verb(
            "lesson",
            msg("Learn the game in eight presses"),
            (_number("step", msg("Which step")), Option("move", msg("That step's move"), OptionType.TEXT)),
            slash=False,
        ),
        Verb(
            "sprint",
            msg("Solve as many puzzles as you can in three minutes"),
            (Option("action", msg("What to do"), choices={"skip": NOTHING, "stop": NOTHING}),),
            slash=False,
        ),
        Verb("commands", msg("List every command"), (_PAGE,), slash=False),
        Verb("stock", msg("Show every stock card you have seen"), slash=False),
        Verb("follow", msg("Play the coach's plan"), (_number("steps", msg("How many steps")),), slash=False),
        Verb(
            "touch",
            msg("Open the touch table, with cards to tap and drag"),
            (
                Option("way", msg("What to do"), choices={"link": NOTHING}),
                Option("game", msg("What to do"), choices={"daily": NOTHING}),
            ),
            slash=False,
        ),
        Verb(
            "together",
            msg("Show this channel's shared table, or name a game to deal one"),
            (_variant(msg("Which game")),),
            slash=False,
        ),
        Verb("touchshared", NOTHING, (Option("way", NOTHING, choices={"link": NOTHING}),), slash=False, listed=False),
        Verb("games", msg("List your unfinished games"), slash=False),
        Verb(
            "variants",
            msg("Choose a game, and see how each one differs"),
            (Option("list", msg("Which page"), choices={"more": NOTHING}),),
            slash=False,
        ),
        Verb("again", msg("Play a past game's deal again, as practice"), (_PAST_GAME,), slash=False),
        Verb("compare", msg("Compare everyone's results on a shared deal"), (_PAST_GAME,), slash=False),
        Verb(
            "par",
            msg("Watch par's game of a daily that has closed, and this server's best"),
            (_DAILY_VARIANT, _number("daily", msg("Its number (default: yesterday's)"))),
            slash=False,
        ),
        Verb(
            "calendar",
            msg("See a month of dailies, and play any that you missed"),
            (_DAILY_VARIANT, _number("daily", msg("Its number (default: yesterday's)"))),
            slash=False,
        ),
        Verb("share", msg("Post a finished daily's result, without spoilers"), (_PAST_GAME,), slash=False),
        Verb(
            "yes",
            msg("Agree to the question just asked"),
            (_number("question", msg("Sent by its button")),),
            slash=False,
        ),
        Verb("no", msg("Decline it"), (_number("question", msg("Sent by its button")),), slash=False),
        Verb("show", NOTHING, (_GAME, _PAGE), slash=False, listed=False),
        _for_buttons("mygame"),
        _for_buttons("choose", "question", "reading"),
        _for_buttons("back", "move"),
        _for_buttons("explore", "game", "move"),
        _for_buttons("showme", "game", "point"),
        _for_buttons("showwin", "game", "move"),
        _for_buttons("try", "player", "game", "version"),
        Verb("board", NOTHING, _BOARD, slash=False, listed=False),
        _with_action("puzzling", ("again", "show", "share")),
        _with_action(
            "racing",
            ("join", "leave", "start", "open", "look", "decline", "withdraw", "rematch"),
            _number("id", NOTHING, required=True),
        ),
        _with_action(
            "configure",
            ("play", "post", "hour", "language", "member", "strike", "restore"),
            Option("values", NOTHING, OptionType.TEXT),
        ),
    )
}
