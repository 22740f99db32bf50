import pytest

from bot.coach.decision import Aim, Decision
from bot.coach.review.stretches import stretches_of
from bot.coach.review.summary import accuracy_of, moments_of
from bot.coach.review.weighing import Mistake, Weighing, weigh_all
from bot.engine.deals import Deal
from bot.engine.history import History, read_line
from bot.engine.moves import read_move
from bot.engine.variants import CANFIELD
from tests.samples import deal_of, first_win


def played(line):
    """A deal on which the stock's 2♦, once passed over, is never in reach again."""
    return History.begin(Deal.from_seed(CANFIELD, "RH0984M92V")).play(read_line(line))


def test_a_game_is_cut_where_a_hidden_card_turned_up():
    history = History.begin(deal_of(first_win("canfield"))).play([*map(read_move, first_win("canfield")["line"])])
    stretches = stretches_of(history)
    assert [len(each.table.reserve) for each in stretches] == list(range(13, 1, -1))
    assert [move for each in stretches for move in each.moves] == history.moves()


def test_a_position_that_can_still_be_won_on_this_pass_is_not_valued_as_lost():
    *_, last = weigh_all(stretches_of(played("move t1 f, draw x9, move w t1")))
    assert last.kept > 0.5
    assert not last.mistake


def test_throwing_away_every_way_on_is_a_mistake_with_a_plan_that_turns_a_card_up():
    *_, last = weigh_all(stretches_of(played("move t1 f, draw x9, move w t1, draw x3")))
    assert last.kept == last.mistake.after == 0
    assert last.mistake.better.aim is Aim.NEXT_CARD


def steady(start, chance):
    return Weighing(start, start + 10, chance, chance, chance)


def blunder(start, before, after):
    mistake = Mistake(start + 3, 1, before, after, Decision(Aim.NEXT_CARD))
    return Weighing(start, start + 10, before, before, after, mistake)


def test_a_fall_as_a_card_turns_up_is_bad_luck_and_costs_no_accuracy():
    weighings = [steady(0, 0.9), steady(10, 0.85), steady(20, 0.3)]
    assert [(moment.position, moment.better) for moment in moments_of(weighings)] == [(19, None)]
    assert accuracy_of(weighings) == 100


def test_only_the_largest_mistakes_are_kept_in_the_order_they_were_made():
    falls = [0.2, 0.6, 0.11, 0.5, 0.4, 0.12, 0.3]
    moments = moments_of([blunder(10 * place, 0.9, 0.9 - fall) for place, fall in enumerate(falls)])
    assert [moment.position for moment in moments] == [3, 13, 33, 43, 63]


@pytest.mark.parametrize(
    ("weighings", "accuracy"),
    [
        ([steady(0, 0.9), blunder(10, 0.9, 0.0), steady(20, 0.0)], 50),
        ([steady(0, 0.6), blunder(10, 0.6, 0.5)], 75),
        ([steady(0, 0.9)], None),
    ],
)
def test_accuracy_averages_the_decisions_made_while_there_was_a_chance(weighings, accuracy):
    assert accuracy_of(weighings) == accuracy
