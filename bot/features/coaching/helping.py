"""What the coach, hints, checks and reviews share: who may have them, and searching while the game can move on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.engine.moves import Move
from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.features import audience_of, mode_of
from bot.play.tables.finding import OutOfDate, finished_game, numbered_game, running_game
from bot.review.notes import Notes, read_notes, write_notes
from bot.review.points import TurningPoint
from bot.store.records import Game
from bot.text.messages import Message, msg

T = TypeVar("T")

TRY_FROM_HERE = msg("Try from here")


async def game_to_help(context: Context, command: Command) -> Game:
    """Asks first if help would cost anything."""
    game = await running_game(context, command.verb)
    if question := mode_of(game).cost_of_help(context, game):
        await require_consent(context, command, game, question, msg("Yes, help me"), msg("No, play on"))
    return game


async def search(context: Context, game: Game, job: Callable[[], T], progress: Message) -> tuple[Game, T]:
    """The answer, with the game as it now stands. It is dropped if the player has moved on."""
    answer = await context.work(job, audience_of(context, game), progress, urgent=True)
    latest = await numbered_game(context, game.number)
    was, now = game.history, latest.history
    if not latest.playing or (now.start, now.lines) != (was.start, was.lines):
        raise OutOfDate(latest, msg("The game moved on while I was thinking, so I dropped that answer. Ask again."))
    return latest, answer


async def notes_of(context: Context, game: Game) -> Notes:
    return read_notes(await context.store.games.review(game))


async def note_help(
    context: Context,
    game: Game,
    line: Sequence[Move] = (),
    proof: TurningPoint | None = None,
    *,
    lost: bool = False,
    memo: str = "",
) -> None:
    """Keep what the player was told, so that a review neither blames nor credits them for it."""
    if not mode_of(game).on_record:
        return
    before = await notes_of(context, game)
    notes = before.with_help(game.history, line, memo)
    notes = notes.with_proof(game.history, proof) if proof else notes
    notes = notes.with_loss(game.history) if lost else notes
    if notes != before:
        await context.store.games.save_review(game, write_notes(notes), None)


async def game_to_look_back_on(context: Context, command: Command) -> Game:
    game = await finished_game(context, command)
    context.expect(audience_of(context, game))
    return game
