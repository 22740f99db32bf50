from collections.abc import Iterator
from enum import StrEnum

from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.solver.search import Verdict, solve


class Grade(StrEnum):
    GENTLE = "gentle"
    NORMAL = "normal"
    HARD = "hard"


GRADED: frozenset[str] = frozenset({"canfield"})


def winnable_deal(variant: Variant, grade: Grade | None = None, deals: Iterator[Deal] | None = None) -> Deal:
    deals = deals or iter(lambda: Deal.random(variant), None)
    return next(d for d in deals if solve(Table.deal(variant, d.deck), 0.3).verdict is Verdict.WINNABLE)
