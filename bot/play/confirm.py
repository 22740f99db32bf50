"""Asks the player to confirm before anything is lost. The question is saved, so its buttons work after a restart."""

import secrets
from dataclasses import replace
from functools import partial

from bot.notation.commands import Command
from bot.play.context import Answered, Context
from bot.play.display.table import show, switch_to
from bot.play.features import mode_of
from bot.play.requests import Request
from bot.play.screens import Action, Role, Screen, Tone
from bot.play.tables.finding import find_game, numbered_game
from bot.search.finish import can_finish, may_finish
from bot.store.records import Game, Question
from bot.text.messages import Message, lines, msg

TYPED_ANSWER_MS = 15 * 60_000  # a stray "yes" days later must not end a game
_KEEP = msg("No, keep it")


async def require_consent(
    context: Context, command: Command, at_stake: Game | None, text: Message, agree: Message, refuse: Message = _KEEP
) -> None:
    """Return if the player has just agreed to this command at this position. Otherwise ask, by raising Answered."""
    game, version = (at_stake.number, at_stake.version) if at_stake else (None, None)
    if context.consent and (context.consent.game, context.consent.version) == (game, version):
        return
    question = Question(
        1 + secrets.randbelow(2**30), str(command), game, version, context.now, context.request.conversation
    )
    await context.store.players.ask(context.player, question)
    answers = [
        Action(refuse, f"no {question.id}", role=Role.ANSWER),  # first, where a second press by mistake would land
        Action(agree, f"yes {question.id}", Tone.DANGER, Role.ANSWER),
    ]
    if at_stake and not mode_of(at_stake).shared and await _finish_wins(context, at_stake):
        # The question shows this game's table, so that a typed `finish` goes to this game.
        text = lines(msg("**This game is as good as won:** `/finish` plays it out."), text)
        answers.insert(0, Action(msg("Finish and win"), "finish", Tone.GOOD, Role.ANSWER))
        asking = replace(
            await switch_to(context, await numbered_game(context, at_stake.number), text), reopen=str(command)
        )
    elif not (asking := await in_place(context, text)).board:
        asking = Screen(text, context.personal_audience, reopen=str(command))
    raise Answered(replace(asking, actions=answers))


async def _finish_wins(context: Context, game: Game) -> bool:
    view = game.history.table.view()
    if not game.playing or not may_finish(view):
        return False
    return can_finish(view) or await context.compute(partial(can_finish, view, full_look=True))


async def open_question(context: Context, answer: Command) -> Question | None:
    question = await context.store.players.question(context.player, pressed := answer.number("question"))
    if not question or pressed:
        return question
    is_open = takes_typed_answer(question, context.request, context.now) and not await _played_on(context, question)
    return question if is_open else None


async def _played_on(context: Context, question: Question) -> bool:
    """Whether the player has made a move since being asked.

    A question about a game lapses anyway when that game's version changes. This catches questions about anything else.
    """
    game = None if question.game else await context.store.games.current(context.player)
    return game is not None and (game.played_at or 0) > question.asked_at


def takes_typed_answer(question: Question, request: Request, now: int) -> bool:
    """A bare "yes" counts only soon after the question, and only in the place where the player read it."""
    return question.asked_in == request.conversation and now - question.asked_at <= TYPED_ANSWER_MS


async def decline(context: Context, answer: Command) -> Screen:
    question = await open_question(context, answer)
    if not question:
        return await no_question(context)
    await context.store.players.close_question(context.player, question)
    return await in_place(context, msg("Nothing has changed."))


async def no_question(context: Context) -> Screen:
    return replace(
        await in_place(context, msg("No question is waiting for that answer, so nothing has changed.")), ok=False
    )


async def in_place(context: Context, text: Message) -> Screen:
    """A screen with this text. If it answers a press under the player's own table, it shows that table again."""
    game = await find_game(context) if context.request.game_version else None
    return await show(context, game, text) if game and not mode_of(game).shared else Screen(text)
