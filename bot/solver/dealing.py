"""Finds deals that are proven winnable, of a grade if one is asked for."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import accumulate, islice

from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.solver.grading import casual_games
from bot.solver.search import Verdict, solve


class Grade(StrEnum):
    GENTLE = "gentle"
    NORMAL = "normal"
    HARD = "hard"


GAMES = 30
# The fewest wins in so many casual games that make a deal normal, and gentle.
# Triple and Quadruple have no grades, because casual play wins most games of nearly every deal.
GRADED = {"canfield": (2, 8), "strict": (2, 8), "draw-one": (5, 20), "double": (5, 10)}

# A deal that takes longer to prove is passed over. A hint has far more time, so it always finds the same proof.
_SECONDS = 0.25


def grade_of(table: Table) -> Grade:
    normal, gentle = GRADED[table.variant.id]
    wins = sum(islice(casual_games(table), GAMES))
    return Grade.GENTLE if wins >= gentle else Grade.NORMAL if wins >= normal else Grade.HARD


def _is_plainly_gentle(table: Table) -> bool:
    """Every newcomer needs one, so this passes over any deal that starts badly, and with them a few gentle ones."""
    _, gentle = GRADED[table.variant.id]
    for played, wins in enumerate(accumulate(islice(casual_games(table), GAMES)), 1):
        if wins >= gentle:
            return True
        if wins < (played + 2) // 5:
            break
    return False


def winnable_deal(variant: Variant, grade: Grade | None = None, deals: Iterable[Deal] | None = None) -> Deal:
    """The first fitting one among `deals`, which are random unless given."""
    for deal in iter(lambda: Deal.random(variant), None) if deals is None else deals:
        table = Table.deal(variant, deal.deck)
        if grade and not (_is_plainly_gentle(table) if grade is Grade.GENTLE else grade_of(table) is grade):
            continue
        if solve(table, _SECONDS * variant.decks).verdict is Verdict.WINNABLE:
            return deal
    raise LookupError("None of these deals fits.")
