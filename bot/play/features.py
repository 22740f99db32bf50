"""What a feature can offer, and how the core finds it.

Every folder in `bot/features` has a `feature.py` with a `FEATURE`. Nothing else has to list a new folder.
"""

import importlib
import pkgutil
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from bot.notation.commands import Command
from bot.play.context import Context, UseCase
from bot.play.scheduler import Job
from bot.play.screens import Action, Audience, Note, PostedAt, Screen, Suggestion, Topic
from bot.play.tables.mode import Mode
from bot.store.records import Game, Result
from bot.text.messages import NOTHING, Message

_PACKAGE = "bot.features"

OnPosted = Callable[[Context, Topic, PostedAt], Awaitable[PostedAt | None]]


@dataclass(frozen=True)
class Feature:
    commands: Mapping[str, UseCase] = field(default_factory=dict)  # by their verbs in notation/verbs.py
    # By a verb and an option: takes over another feature's command when that option is given.
    options: Mapping[tuple[str, str], UseCase] = field(default_factory=dict)
    modes: Sequence[Mode] = ()
    jobs: Sequence[type[Job]] = ()
    chat_only: Sequence[str] = ()  # commands that the page refuses: a verb, or a verb and its action
    dealing_verbs: Sequence[str] = ()  # They start a game, so in a rush they wait in a line apart from moves.

    # By verb: completes the option that a player has begun to type.
    suggestions: Mapping[str, Callable[[Context, str], Awaitable[list[Suggestion]]]] = field(default_factory=dict)
    # By the name of a live topic: is told where its message was posted, and may return a message to remove.
    live_messages: Mapping[str, OnPosted] = field(default_factory=dict)
    # Finds a game that several people play: the one with this number, or else the one that typed commands go to.
    shared_game: Callable[[Context, int | None], Awaitable[Game | None]] | None = None

    table_menu: Sequence[Action] = ()  # entries for the menu under every running table

    # Changes the screen of the first game that a player is ever dealt.
    first_table: Callable[[Context, Screen], Screen] | None = None
    # Gives buttons for a finished table of any mode. Those for anyone stay when chat shrinks the table to a line.
    after_game: Callable[[Context, Game], Awaitable[Sequence[Action]]] | None = None
    # Adds to the screen when a player turns to one of their games, or when it ends.
    news: Callable[[Context, Game], Awaitable[Note]] | None = None
    # Gives the page something to show beside the table. It is told the number of the game on show.
    side_panel: Callable[[Context, int | None], Awaitable[Note | None]] | None = None
    # Checks a deal that a player wants to practise. It returns the game to start, or raises Answered.
    before_practice: Callable[[Context, Game], Awaitable[Game]] | None = None
    # Answers a /resume that matched no unfinished game, or returns None. It is given what the player asked for.
    resume_finished: Callable[[Context, Mapping[str, str]], Awaitable[Screen | None]] | None = None
    # Runs just before a player's data is deleted. It returns True if it has kept a hash of what they used today.
    before_deletion: Callable[[Context], Awaitable[bool]] | None = None
    hash_notice: Message = NOTHING  # what the player is then told, if that hash is kept for longer than the day


@cache
def all_features() -> list[Feature]:
    folders = pkgutil.iter_modules(importlib.import_module(_PACKAGE).__path__)
    return [importlib.import_module(f"{_PACKAGE}.{folder.name}.feature").FEATURE for folder in folders if folder.ispkg]


@cache
def all_commands() -> dict[str, UseCase]:
    return {verb: use_case for feature in all_features() for verb, use_case in feature.commands.items()}


def use_case_for(command: Command) -> UseCase:
    for feature in all_features():
        for (verb, option), use_case in feature.options.items():
            if verb == command.verb and option in command.options:
                return use_case
    return all_commands()[command.verb]


@cache
def all_modes() -> dict[str, Mode]:
    return {mode.name: mode for feature in all_features() for mode in feature.modes}


def is_chat_only(command: str) -> bool:
    return f"{command} ".startswith(_chat_only_prefixes())


@cache
def _chat_only_prefixes() -> tuple[str, ...]:
    return tuple(f"{each} " for feature in all_features() for each in feature.chat_only)


def starts_game(command: object) -> bool:
    """Goes by the first word alone, because it is asked before the command is admitted and parsed."""
    word = re.match(r"\W*(\w*)", str(command).lower())
    return any(word and word[1] in feature.dealing_verbs for feature in all_features())


def mode_of(game: Game | Result) -> Mode:
    """A game whose mode is unknown can't be played, but can still be listed, as practice."""
    return all_modes().get(game.mode) or Mode(game.mode)


def title(result: Result) -> Message:
    """`Canfield`, `Daily 12, Canfield` or `Canfield, practice`."""
    return mode_of(result).title(result)


def audience_of(context: Context, game: Game) -> Audience:
    return mode_of(game).audience(context, game)
