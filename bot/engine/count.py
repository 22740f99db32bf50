"""The one count that each variant is scored by.

With one deck and unlimited passes, the count is the moves of cards, and drawing is free. Draws count too where passes
are limited, and in games of several decks, where nearly any play wins and the skill lies in needing few passes.
"""

from collections.abc import Sequence

from bot.engine.draws import draws_left
from bot.engine.history import History
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.text.messages import Message, plural


def counts_draws(variant: Variant) -> bool:
    return variant.decks > 1 or variant.passes is not None


def count_of(variant: Variant, moves: Sequence[Move]) -> int:
    return len(moves) if counts_draws(variant) else len(moves) - moves.count(DRAW)


def standing_count(history: History) -> int:
    """The count of the lines that have not been undone. A game's count adds the draws that its undos kept."""
    if counts_draws(history.table.variant):
        return history.move_count
    return "".join(history.lines).count("move ")  # quicker than reading the moves, and every press asks


def draws_kept(before: Table, after: Table) -> int:
    """How many draws stay in the count when an undo leads from one table to the other. For a redo it is negative.

    They are those of the first pass, which showed cards that can't be unseen. Later draws show nothing new.
    """
    return _unseen_draws(after) - _unseen_draws(before) if counts_draws(before.variant) else 0


def _unseen_draws(table: Table) -> int:
    return 0 if table.stock_seen else draws_left(table)


def count_words(variant: Variant, count: int) -> Message:
    if counts_draws(variant):
        return plural("{count:,} move", "{count:,} moves", count)
    return plural("{count:,} card move", "{count:,} card moves", count)
