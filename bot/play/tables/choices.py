"""Asking which of several moves was meant, or offering a guess. The answer plays the rest of the line too.

A button holds that line if it fits. A longer one is saved as the player's open question, so it outlasts a restart.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.errors import Ambiguous, NearMiss
from bot.play.context import Context
from bot.play.screens import LONGEST_COMMAND, MOST_LISTED, Action, Control, Menu, Screen, Tone, refused, version_of
from bot.play.tables.finding import find_game
from bot.store.records import Game, Question
from bot.text.messages import msg, verbatim

MOST_AT_A_GLANCE = 5  # Up to this many possible moves get buttons. More go into a menu.
# A saved question holds the earlier steps, each possible move, and the later steps, with this between them.
_GAP = "\t"


async def ask_which(context: Context, question: Ambiguous) -> Screen:
    # The buttons carry the table's version, so that pressing two of them makes only one move.
    game = await find_game(context)
    actions = as_listed(await answers_to(context, question, game))
    return Screen(question.message, ok=False, actions=actions, game_version=version_of(game) if game else None)


async def offer_guess(context: Context, miss: NearMiss) -> Screen:
    if len(miss.guess) > LONGEST_COMMAND:
        # The guess is a command with many options. It fits no button, and only long lines of moves are saved.
        return refused(miss.message)
    game = await find_game(context)
    (answer,) = await answers_to(context, Ambiguous(miss.message, [miss.line]), game)
    screen = refused(miss.message, replace(answer, label=verbatim(miss.guess), tone=Tone.PRIMARY))
    return replace(screen, game_version=version_of(game) if game else None)


async def answers_to(context: Context, question: Ambiguous, game: Game | None) -> list[Action]:
    """A button for each move that the player could have meant."""
    readings = question.readings[:MOST_LISTED]
    commands = [question.line_with(reading) for reading in readings]
    if max(map(len, commands)) > LONGEST_COMMAND:
        number, version = version_of(game) if game else (None, None)
        text = _GAP.join([question.before, *readings, question.after])
        saved = Question(1 + secrets.randbelow(2**30), f"choose{_GAP}{text}", number, version, context.now)
        await context.store.players.ask(context.player, saved)
        commands = [f"choose {saved.id} {place}" for place, _ in enumerate(readings, 1)]
    return [Action(verbatim(reading), command) for reading, command in zip(readings, commands, strict=True)]


def as_listed(answers: Sequence[Action]) -> Sequence[Control]:
    return answers if len(answers) <= MOST_AT_A_GLANCE else [Menu(msg("Which move?"), answers)]


def chosen_line(question: Question, reading: int) -> str | None:
    """The whole line with the chosen move in it. None if the question is of another kind, or has no such choice."""
    verb, *parts = question.command.split(_GAP)
    return parts[0] + parts[reading] + parts[-1] if verb == "choose" and 0 < reading < len(parts) - 1 else None
