"""Reviews of games with face-down tableau cards, limited passes or an open reserve."""

import random

import pytest

from bot.coach.decision import Aim, Decision
from bot.coach.judge import Judge
from bot.coach.refuting import refute
from bot.engine.deals import Deal
from bot.engine.history import History, read_line
from bot.engine.moves import DRAW, Area
from bot.engine.variants import SUPERIOR
from bot.features.review.points import told
from bot.review.build import Played, review_of
from bot.review.outcomes import outcomes_of
from bot.review.points import Point, PointKind
from bot.review.words import reason_of
from bot.search.lines import steps_in
from bot.search.position import seen_position
from bot.search.solver import solve_short
from tests.samples import table, with_hidden_cards_shuffled


def point(kind, start, played, better="", after=0.4):
    moves = tuple(read_line(played))
    return Point(kind, 1, len(moves), 0.8, after, start, moves, tuple(read_line(better)) if better else ())


def test_neither_outcome_shows_the_card_that_it_would_turn_up():
    start = table("9C", "3C 4C 5C: 8H", "JS QS: 8D", variant="klondike", stock="JC", seen=True)
    mistake = point(PointKind.MISTAKE, start, "move t3 t1 1", "move t2 t1 1")
    assert "Your way: piles end in 8♦ 8♥, 0 home, 40% to win; a card turns up in t3" in reason_of(mistake)
    for seed in range(3):
        twin = mistake._replace(table=with_hidden_cards_shuffled(start, random.Random(seed)))
        assert (outcomes_of(twin), reason_of(twin)) == (outcomes_of(mistake), reason_of(mistake))


def test_a_king_that_takes_the_only_space_is_told_to_wait():
    start = table("", "9C", "KC: 8H", "2D", "2H", "2S", "2C", waste="KS", variant="klondike", seen=True)
    reason = reason_of(point(PointKind.MISTAKE, start, "move w t1", "move t3 t2 1"))
    assert reason.startswith("Leave K♠ where it is for now. Playing it fills the only space, which K♣")


def test_bad_luck_names_the_card_that_turned_up_and_its_pile():
    start = table("9C", "3C 5C: 8H", variant="klondike", stock="JC", seen=True)
    assert reason_of(point(PointKind.LUCK, start, "move t2 t1 1")).startswith("5♣ turned up in t2.")


@pytest.mark.parametrize(
    ("played", "words", "pile"),
    [
        ("move t1 t3 1", "2♠ turned up in t1.", 0),
        ("move t1 t3 1, move t2 t4 1", "5♣ turned up in t2.", 1),
        ("move t1 t3 1, draw", "The stock turned out badly.", Area.WASTE),
    ],
)
def test_the_picture_of_bad_luck_points_out_only_the_card_that_the_words_blame(played, words, pile):
    start = table("2S: 8H", "3C 5C: 8D", "9C", "9S", variant="klondike", stock="JC 2D 4S")
    story, panel = told(point(PointKind.LUCK, start, played), None)
    assert (words in story, panel.marks.piles) == (True, {pile: 1})


@pytest.mark.parametrize(
    ("stock", "turnovers", "cost"),
    [
        ("JC", 0, ", and there is no other pass."),
        ("JC", 2, ". Drawing round to it costs a pass."),
        ("", 2, ", and uses up a pass."),
    ],
)
def test_where_passes_are_limited_drawing_past_a_card_is_told_with_what_it_costs(stock, turnovers, cost):
    cards = {"reserve": "4H 7S", "waste": "JD 8H", "stock": stock}
    start = table("9C", "2D", "2H", "2S", **cards, variant="rainfall", seen=True, turnovers=turnovers)
    mistake = point(PointKind.MISTAKE, start, "draw", "move w t1, move r t1")
    known, now = seen_position(start.view()), seen_position(start.play(DRAW).view())
    best = Decision(Aim.NEXT_CARD, tuple(steps_in(known, mistake.better)), 0.8, known)
    why = refute(known, Judge(known), best, Decision(Aim.NEXT_CARD, (), 0.4, now), now)
    assert reason_of(mistake._replace(why=why)) == f"This draws past 8♥, which the better plan plays{cost}"


def test_where_passes_are_limited_a_draw_that_could_have_waited_is_told_to():
    start = table("8H", "2D", "2H", "2S", reserve="4H 7S", waste="JD", stock="JC", variant="rainbow")
    assert reason_of(point(PointKind.MISTAKE, start, "draw", "move r t1")).startswith("This covers J♦ too soon")


@pytest.mark.slow
def test_a_game_with_every_card_in_sight_earns_an_accuracy():
    starts = (History.begin(Deal.from_seed(SUPERIOR, f"{seed:010}")).play([DRAW] * 12) for seed in range(9))
    history = next(start.play(line) for start in starts if (line := solve_short(start.table, 1).line))
    assert review_of(Played(history)).accuracy is not None
