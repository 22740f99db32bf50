"""Finds deals that are proven winnable, of a grade if the player asks for one.

A deal's grade is how often a casual player wins it. That player is greedy, and overlooks one move in ten.
"""

from collections.abc import Iterable
from enum import StrEnum
from itertools import islice

from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.search.habits import casual_games
from bot.search.limit import Limit
from bot.search.native import affordable
from bot.search.position import position_of
from bot.search.solver import Verdict, solve_within

GAMES = 30

# A deal that takes longer to prove is passed over. A hint searches further, so it always finds the same proof.
_PROOF = Limit(positions=max(3_000, affordable(60_000)))


class Grade(StrEnum):
    GENTLE = "gentle"
    NORMAL = "normal"
    HARD = "hard"


def grade_of(table: Table) -> Grade:
    """For a game that has grades."""
    assert table.variant.grades
    normal, gentle = table.variant.grades
    wins = 0
    for played, won in enumerate(islice(casual_games(position_of(table)), GAMES), 1):
        wins += won
        if wins >= gentle:
            return Grade.GENTLE
        if wins + GAMES - played < normal:
            break
    return Grade.NORMAL if wins >= normal else Grade.HARD


def winnable_deal(variant: Variant, grade: Grade | None = None, deals: Iterable[Deal] | None = None) -> Deal:
    """The first fitting deal among `deals`, which are random unless given."""
    for deal in iter(lambda: Deal.random(variant), None) if deals is None else deals:
        table = Table.deal(variant, deal.deck)
        if (not grade or grade_of(table) is grade) and solve_within(table, _PROOF).verdict is Verdict.WINNABLE:
            return deal
    raise LookupError("None of these deals fits.")
