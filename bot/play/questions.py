"""Asking before anything is lost. The question is saved, so its buttons outlast a restart."""

import secrets
from dataclasses import replace

from bot.notation.commands import Command
from bot.play.replies import Choice, Reply, Tone
from bot.play.tables import show
from bot.play.turn import Answered, Turn
from bot.store.records import Game, Question

TYPED_ANSWER_MS = 15 * 60_000  # a stray "yes" days later must not end a game


async def require_consent(turn: Turn, command: Command, at_stake: Game | None, text: str, agree: str) -> None:
    """Return if the player has just agreed to this, for this very position. Otherwise ask."""
    game, version = (at_stake.number, at_stake.version) if at_stake else (None, None)
    if turn.consent and (turn.consent.game, turn.consent.version) == (game, version):
        return
    question = Question(1 + secrets.randbelow(2**30), str(command), game, version, turn.now)
    await turn.store.players.ask(turn.player, question)
    answers = [[Choice(agree, f"yes {question.id}", Tone.DANGER), Choice("No, keep it", f"no {question.id}")]]
    raise Answered(replace(await in_place(turn, text), controls=answers, asks=True))


async def open_question(turn: Turn, answer: Command) -> Question | None:
    question, pressed = await turn.store.players.question(turn.player), answer.number("question")
    if not question or pressed:
        return question if question and question.id == pressed else None
    return question if is_fresh(question, turn.now) and not await _played_on(turn, question) else None


async def _played_on(turn: Turn, question: Question) -> bool:
    """A question about a game lapses when its version changes. Any other must lapse with the next move too."""
    seat = None if question.game else await turn.store.games.current(turn.player)
    return seat is not None and (seat.game.played_at or 0) > question.asked_at


def is_fresh(question: Question, now: int) -> bool:
    return now - question.asked_at <= TYPED_ANSWER_MS


async def decline(turn: Turn, answer: Command) -> Reply:
    question = await open_question(turn, answer)
    if not question:
        return await no_question(turn)
    await turn.store.players.close_question(turn.player, question)
    return await in_place(turn, "Nothing has changed.")


async def no_question(turn: Turn) -> Reply:
    return replace(await in_place(turn, "No question is waiting for that answer, so nothing has changed."), ok=False)


async def in_place(turn: Turn, text: str) -> Reply:
    """A note, which keeps the table if it answers a press under one."""
    seat = await turn.find_seat() if turn.request.anchor else None
    return await show(turn, seat, text) if seat else Reply(text)
