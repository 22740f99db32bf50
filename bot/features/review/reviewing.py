"""Which game a review is of, and making it."""

from functools import partial

from bot.features.coaching.helping import game_to_look_back_on, notes_of
from bot.features.review.mistakes import keep_mistakes
from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.display.table import is_stuck, save_and_show
from bot.play.features import audience_of, mode_of
from bot.play.screens import version_of
from bot.play.tables.finding import OutOfDate, find_game, numbered_game, running_game
from bot.review.build import Played, Reviewer
from bot.review.notes import write_notes
from bot.review.points import Review
from bot.store.records import Aid, Game, Status
from bot.text.messages import NOTHING, Message, joined, msg

_PARTS = 3


async def game_to_review(context: Context, command: Command) -> tuple[Game, Message]:
    """The game on show is given up for its review if it is stuck, or if help has called it lost.

    Any other running game stays as it is, and the message then says that an older game is being reviewed.
    """
    game = None if command.number("game") else await find_game(context)
    if not game or not game.playing or not mode_of(game).on_record:
        return await game_to_look_back_on(context, command), NOTHING
    if (game_version := context.request.game_version) and game_version != version_of(game):
        raise OutOfDate(game)
    stuck = await is_stuck(context, game.history.table.view())
    if not stuck and not (await notes_of(context, game)).was_called_lost(game.history):
        note = msg("Game {number} is still running, so this is your last finished game.", number=game.number)
        return await game_to_look_back_on(context, command), note
    game = await running_game(context, command.verb)
    if not stuck or (context.place.has_rivals and not game_version):
        question = (
            msg("This game is stuck. End it, and review it?")
            if stuck
            else msg("This game is lost from here. End it, and review it?")
        )
        question = joined([question, mode_of(game).cost_of_leaving(game)])
        await require_consent(context, command, game, question, msg("Yes, resign"))
    await save_and_show(context, game, game.ended(Status.RESIGNED, context.now), NOTHING)
    return await numbered_game(context, game.number), NOTHING


async def review_of(context: Context, game: Game) -> Review:
    """A game is reviewed once, so its pages and its accuracy never change."""
    notes, audience = await notes_of(context, game), audience_of(context, game)
    if not (review := notes.review):
        had_help = game.helped and game.aid != Aid.SPEED  # speed says nothing of whose moves they were
        reviewer = Reviewer(Played(game.history, notes, had_help, game.peeked))
        for part in range(_PARTS):
            progress = msg("Weighing your decisions… {done:.0%}", done=part / (_PARTS + 1))
            await context.work(partial(reviewer.evaluate_part, part, _PARTS), audience, progress)
        progress = msg("Looking for the losing step… {done:.0%}", done=_PARTS / (_PARTS + 1))
        review = await context.work(reviewer.conclude, audience, progress)
        await context.store.games.save_review(game, write_notes(notes._replace(review=review)), review.accuracy)
        if not mode_of(game).shared:  # Its mistakes are no one player's.
            await keep_mistakes(context, game, review)
    return review if may_peek(context, game) else review.without_peeking()


def may_peek(context: Context, game: Game) -> bool:
    return not mode_of(game).objection(game, "showwin", context.now)
