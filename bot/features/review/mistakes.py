"""Keeps a review's mistakes, to come back as puzzles."""

from contextlib import suppress
from functools import partial

from bot.play.context import Context
from bot.puzzles.mistakes import puzzles_from
from bot.puzzles.puzzle import write_puzzle
from bot.review.points import Review
from bot.store.records import Game
from bot.workers.pool import Busy


async def keep_mistakes(context: Context, game: Game, review: Review) -> None:
    """Those of a shared deal wait until its cards are public."""
    with suppress(Busy):  # a review must not fail for want of them
        if puzzles := await context.compute(partial(puzzles_from, review.points)):
            texts = {puzzle.id: write_puzzle(puzzle) for puzzle in puzzles}
            await context.store.puzzles.keep_mistakes(game.player, texts, max(context.now, game.sealed_until or 0))
