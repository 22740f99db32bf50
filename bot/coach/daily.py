"""Deals fit to be a daily: the coach wins them without seeing a hidden card."""

from collections.abc import Iterable

from bot.coach.selfplay import coached_game
from bot.engine.deals import Deal
from bot.engine.moves import DRAW
from bot.engine.table import Table
from bot.engine.variants import Variant


def fair_daily(variant: Variant, deals: Iterable[Deal] | None = None) -> tuple[Deal, int]:
    """The first that the coach wins among `deals`, which are random unless given, and its par."""
    for deal in iter(lambda: Deal.random(variant), None) if deals is None else deals:
        if (par := par_of(deal)) is not None:
            return deal, par
    raise LookupError("The coach wins none of these deals.")


def par_of(deal: Deal) -> int | None:
    """The coach's moves of cards, draws aside. None if it loses."""
    turns = list(coached_game(Table.deal(deal.variant, deal.deck)))
    moves = [move for advice, _ in turns for move in advice.line]
    return len(moves) - moves.count(DRAW) if turns[-1][1].won else None
