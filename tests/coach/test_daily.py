import random

import pytest

from bot.coach.daily import fair_daily
from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, QUADRUPLE
from bot.search.habits import mindless_wins
from bot.search.position import position_of
from tests.rigs.plain import play_plainly
from tests.samples import deal_of, first_deal, fit_for_a_daily


def deal_without_a_choice():
    """Each card in the reserve and the stock is the next one needed, so 51 moves home win it."""
    home = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    stock = [card for start in range(18, 52, 3) for card in reversed(home[start : start + 3])]
    return Deal(CANFIELD, read_cards(" ".join([*reversed(home[1:14]), home[0], *home[14:18], *stock])))


@pytest.mark.slow
def test_a_daily_is_a_deal_that_the_coach_wins_and_habit_does_not_match():
    unfit = [deal_of(first_deal("canfield", "unwinnable")), deal_without_a_choice()]
    daily = fair_daily(CANFIELD, [*unfit, fit_for_a_daily()])
    assert daily.deal == fit_for_a_daily()
    assert Table.deal(CANFIELD, daily.deal.deck).play_all(daily.line).won
    assert daily.par == sum(str(move).startswith("move") for move in daily.line)
    with pytest.raises(LookupError):
        fair_daily(CANFIELD, unfit[:1])


def test_habit_wins_a_deal_without_a_choice_in_one_move_a_card():
    assert min(mindless_wins(position_of(deal_without_a_choice().table))) == 51


@pytest.mark.slow
def test_the_habits_span_plain_play_in_quadruple():
    table = Table.deal(QUADRUPLE, Deal.from_seed(QUADRUPLE, "0000000001").deck)
    counts = list(mindless_wins(position_of(table)))
    assert min(counts) < len(play_plainly(table, random.Random(0))) < max(counts)
