"""Which new puzzle a player gets."""

import random
from functools import partial

from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.play.context import Context
from bot.puzzles.puzzle import Puzzle, read_puzzle
from bot.puzzles.supply import fresh_puzzle, in_turn, nearest, shortlist, starters, wish_for
from bot.store.puzzles import Progress
from bot.text.messages import msg


def game_being_played(context: Context) -> Variant:
    """The game of the table that the player last looked at, so that a Klondike player gets Klondike puzzles."""
    return context.state.game.variant if context.state.game else DEFAULT_VARIANT


async def new_puzzle(context: Context, progress: Progress, kind: str | None) -> Puzzle:
    wish, fair, had = wish_for(kind, game_being_played(context)), progress.rating.fair_puzzle, progress.had
    rng = random.Random(seed := f"{context.player}-{context.now}-{len(had)}")
    if first := starters(wish, progress.rated, had):
        return read_puzzle(rng.choice(first).text)
    if not wish.tag:
        wish = in_turn(wish.variant, progress.rated, fair, had, other_games=not kind)
    if entries := shortlist(fair, wish, had, rng):
        tried = await context.store.puzzles.hardness([each.id for each in entries])
        return read_puzzle(nearest(entries, fair, tried).text)
    return await context.work(partial(fresh_puzzle, seed, wish), context.table_audience, msg("Making a new puzzle…"))
