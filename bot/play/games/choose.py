"""Asking which of several moves was meant, or offering a guess. The answer plays the rest of the line too.

A button holds that line if it fits. A longer one is saved as the player's open question, so it outlasts a restart.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.errors import Ambiguous, NearMiss
from bot.play.context import Context
from bot.play.replies import Choice, Menu, Reply, Row, Tone, anchor_of, refused
from bot.store.records import Game, Question
from bot.text.messages import msg, verbatim

_GAP = "\t"  # parts a saved question's steps before, readings, and steps after


async def ask_which(context: Context, question: Ambiguous) -> Reply:
    loaded = await context.find_game()  # tied to the table, so that two presses make one move
    game = loaded.game if loaded else None
    controls = [as_row(context, await answers_to(context, question, game))]
    return Reply(question.message, ok=False, controls=controls, anchor=anchor_of(game) if game else None)


async def offer_guess(context: Context, miss: NearMiss) -> Reply:
    if len(miss.guess) > context.request.limits.command_length:  # a command with many options; only moves are saved
        return refused(miss.message)
    loaded = await context.find_game()
    game = loaded.game if loaded else None
    (answer,) = await answers_to(context, Ambiguous(miss.message, [miss.line]), game)
    reply = refused(miss.message, replace(answer, label=verbatim(miss.guess), tone=Tone.PRIMARY))
    return replace(reply, anchor=anchor_of(game) if game else None)


async def answers_to(context: Context, question: Ambiguous, game: Game | None) -> list[Choice]:
    """One for each reading."""
    limits = context.request.limits
    readings = question.readings[: limits.menu_entries]
    commands = [question.line_with(reading) for reading in readings]
    if max(map(len, commands)) > limits.command_length:
        number, version = anchor_of(game) if game else (None, None)
        text = _GAP.join([question.before, *readings, question.after])
        # Asked long ago, so that a typed yes or no is never taken for its answer.
        saved = Question(1 + secrets.randbelow(2**30), f"choose{_GAP}{text}", number, version, asked_at=0)
        await context.store.players.ask(context.player, saved)
        commands = [f"choose {saved.id} {place}" for place, _ in enumerate(readings, 1)]
    return [Choice(verbatim(reading), command) for reading, command in zip(readings, commands, strict=True)]


def as_row(context: Context, answers: Sequence[Choice]) -> Row:
    return answers if len(answers) <= context.request.limits.buttons_in_a_row else Menu(msg("Which move?"), answers)


def chosen_line(question: Question, reading: int) -> str | None:
    """None if the question is of another kind, or has no such reading."""
    verb, *parts = question.command.split(_GAP)
    return parts[0] + parts[reading] + parts[-1] if verb == "choose" and 0 < reading < len(parts) - 1 else None
