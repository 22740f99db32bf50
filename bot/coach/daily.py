"""Deals fit to be a daily: the coach wins them without seeing a hidden card, and in fewer moves than habit does."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.coach.count.mindless import mindless_wins
from bot.coach.selfplay import coached_game
from bot.engine.count import count_of
from bot.engine.deals import Deal
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.engine.variants import Variant

_THOUGHT_SAVES = 0.02  # of par, at least, on the luckiest game played by habit


class Daily(NamedTuple):
    deal: Deal
    line: tuple[Move, ...]  # par's game

    @property
    def par(self) -> int:
        return count_of(self.deal.variant, self.line)


def fair_daily(variant: Variant, deals: Iterable[Deal] | None = None) -> Daily:
    """The first that is fit among `deals`, which are random unless given."""
    for deal in iter(lambda: Deal.random(variant), None) if deals is None else deals:
        table = Table.deal(variant, deal.deck)
        daily = Daily(deal, tuple(move for advice, _ in coached_game(table) for move in advice.line))
        if table.play_all(daily.line).won and all(
            count > daily.par * (1 + _THOUGHT_SAVES) for count in mindless_wins(table)
        ):
            return daily
    raise LookupError("None of these deals is fit to be a daily.")
