"""What the coach, hints, checks and reviews share: who may have them, and searching while the game can move on."""

from collections.abc import Callable
from typing import TypeVar

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Answered, Context, OutOfDate
from bot.play.replies import Choice, Tone, refused
from bot.store.games import LoadedGame
from bot.store.records import Origin
from bot.text.messages import Message, msg, msg_as

T = TypeVar("T")

COACH = Choice(msg_as("button", "Coach"), "coach", Tone.GOOD)
TRY_FROM_HERE = msg("Try from here")
HINT = Choice(msg("Hint (sees face-down cards)"), "hint")


async def game_outside_races(context: Context) -> LoadedGame:
    loaded = await context.running_game()
    if loaded.game.origin is Origin.RACE:
        raise Answered(refused(msg("There is no coach, hint or check in a race.")))
    return loaded


async def game_to_help(context: Context, command: Command) -> LoadedGame:
    """Asks before help costs a ranked game its unaided mark.

    Where there are no rivals, as in a pipe, a typed command is taken as meant, except in a daily's one attempt.
    """
    loaded = await game_outside_races(context)
    game, request = loaded.game, context.request
    if game.result.ranked and not game.result.assisted and (request.has_rivals or request.anchor or game.day):
        question = msg("This game is ranked, and unaided so far. With help it counts as assisted. Go ahead?")
        if game.day:
            question = msg("This is your one ranked attempt at this daily. With help it counts as assisted. Go ahead?")
        await require_consent(context, command, game, question, msg("Yes, help me"), msg("No, play on"))
    return loaded


async def search(context: Context, loaded: LoadedGame, job: Callable[[], T], progress: Message) -> tuple[LoadedGame, T]:
    """The answer, with the game as it now stands. It is dropped if the player has moved on."""
    answer = await context.work(job, context.audience(loaded), progress)
    latest = await context.numbered_game(loaded.game.number)
    was, now = loaded.game.history, latest.game.history
    if not latest.game.playing or (now.deal, now.lines) != (was.deal, was.lines):
        raise OutOfDate(latest, msg("The game moved on while I was thinking, so I dropped that answer. Ask again."))
    return latest, answer


async def game_to_look_back_on(context: Context, command: Command) -> LoadedGame:
    loaded = await context.finished_game(command.number("game"))
    context.expect_audience(context.audience(loaded))
    if loaded.game.origin is Origin.RACE and loaded.game.sealed(context.now):
        raise Answered(refused(msg("That race is still on. You can review your game when it is over.")))
    return loaded
