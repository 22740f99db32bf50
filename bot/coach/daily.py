"""Deals fit to be a daily: the coach wins them without seeing a hidden card, and in fewer moves than habit does."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.coach.decision import Style
from bot.coach.selfplay import coached_line
from bot.engine.count import count_of
from bot.engine.deals import Deal
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.search.habits import mindless_wins
from bot.search.limit import Limit
from bot.search.position import position_of
from bot.search.solver import Verdict, find_win

_THOUGHT_SAVES = 0.02  # of par, at least, on the luckiest game played by habit
_PROOF = Limit(positions=10_000)

# Par is the coach's best game: its usual game, or one of these, which take more risks or look further to save moves.
_BOLDER = (Style(0.004, 6), Style(0.01, 14), Style(0.025, 18), Style(0.06, 24), Style(0.2, 32))


class Daily(NamedTuple):
    deal: Deal
    line: tuple[Move, ...]  # par's game

    @property
    def par(self) -> int:
        return count_of(self.deal.variant, self.line)


def fair_daily(variant: Variant, deals: Iterable[Deal] | None = None) -> Daily:
    """The first deal that is fit among `deals`, which are random unless given."""
    for deal in iter(lambda: Deal.random(variant), None) if deals is None else deals:
        table = Table.deal(variant, deal.deck)
        if find_win(position_of(table), _PROOF)[0] is Verdict.UNWINNABLE:
            continue
        if not table.play_all(usual := coached_line(table)).won:
            continue
        wins = [usual, *(line for style in _BOLDER if table.play_all(line := coached_line(table, style)).won)]
        daily = min((Daily(deal, line) for line in wins), key=lambda each: each.par)
        if all(count > daily.par * (1 + _THOUGHT_SAVES) for count in mindless_wins(position_of(table))):
            return daily
    raise LookupError("None of these deals is fit to be a daily.")
