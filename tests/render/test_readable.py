"""What a player must be able to read off the table: long piles, a plan's steps, and the reserve's known cards."""

import random
from dataclasses import replace

import pytest

from bot.engine.cards import Card, Suit
from bot.engine.history import read_line
from bot.engine.moves import DRAW, Area
from bot.notation.steps import listed
from bot.play.display.plans import plan_marks
from bot.render.layout import layout_for
from bot.render.marks import Marks
from bot.render.table import draw_table
from bot.render.theme import theme_for
from bot.render.words import text_table
from tests.render.test_pictures import differs, run_of
from tests.samples import dealt, first_win, table, with_hidden_cards_shuffled

THEME = theme_for()


@pytest.mark.parametrize("length", [14, 26])
def test_every_cards_suit_shows_in_a_one_deck_pile(length):
    view = replace(table().view(), tableau=(pile := run_of(length), (), (), ()))
    plain = draw_table(view, Marks(), THEME)
    for row, card in enumerate(pile):
        twin = (*pile[:row], Card(card.rank, Suit(3 - card.suit)), *pile[row + 1 :])
        assert differs(plain, draw_table(replace(view, tableau=(twin, (), (), ())), Marks(), THEME)), row


def test_every_step_has_its_number_on_the_picture_even_a_take_back_or_a_card_that_moves_twice():
    start = table("9C", "9S", "2S", "KD", reserve="3C 7S", home="8H", stock="JC JS 7C", seen=True)
    marks = plan_marks(start, read_line("move f 8H t1, move t1 t2 1, draw, move w t2"))
    assert marks.order == {(Area.FOUNDATION, Suit.HEARTS): "1,2", (Area.STOCK, 2): "3"}
    for place in marks.order:
        other = replace(marks, order={**marks.order, place: "9"})
        assert differs(draw_table(start.view(), marks, THEME), draw_table(start.view(), other, THEME))


def test_a_steps_number_leaves_the_count_of_draws_showing():
    near, far = (table("8H", stock="JC JS 2C QC QS 7C", seen=True).play_all([DRAW] * n).view() for n in (1, 0))
    marks, (x, y) = Marks(is_hint=True, order={(Area.STOCK, 5): "1"}), layout_for(near.variant).panel.groups[1]
    assert differs(*(draw_table(view, marks, THEME).crop((x + 236, y, x + 350, y + 47)) for view in (near, far)))


def test_a_list_of_steps_never_leaves_out_just_one():
    start, to_and_fro = table("9C 8H", "9S"), read_line("move t1 t2 1, move t2 t1 1") * 5
    assert "more step" not in listed(start, to_and_fro)
    assert "more step" not in listed(start, to_and_fro[:6], 5)
    assert "and 5 more steps" in listed(start, to_and_fro, 5)


@pytest.mark.parametrize("variant", ["canfield", "quadruple"])
def test_the_reserves_cards_show_in_no_order_once_the_stock_is_seen(variant):
    start = dealt(first_win(variant))
    seen = start.play_all([DRAW] * -(-len(start.stock) // 3))
    assert (start.view().hidden, seen.view().hidden) == (None, tuple(sorted(start.reserve[:-1])))
    assert " ".join(map(str, sorted(start.reserve[:-1]))) in text_table(seen.view())
    assert "Still in the reserve" not in text_table(seen.view(), shows_stock=False) + text_table(start.view())
    band = layout_for(start.variant).band
    twin = with_hidden_cards_shuffled(seen, random.Random(0))
    before, after, shuffled = (draw_table(each.view(), Marks(), THEME).crop(band) for each in (start, seen, twin))
    assert differs(before, after)
    assert not differs(after, shuffled)
    assert layout_for(start.variant, False).band is None


@pytest.mark.parametrize("shows_stock", [True, False])
def test_a_waste_cards_number_is_on_the_waste_and_leaves_its_rank_showing(shows_stock):
    start = table("JS", waste="2C 8H 9C TH", stock="4C 5C 6C", seen=True)
    marks, theme = plan_marks(start, read_line("move w t1, move w t1, move w t1")), theme_for(shows_stock=shows_stock)
    ones, nines = (replace(marks, order=dict.fromkeys(marks.order, number)) for number in "19")
    one, other = (draw_table(start.view(), each, theme) for each in (ones, nines))
    (left, top), (x, _) = layout_for(start.variant).stock, layout_for(start.variant).waste
    stock, ranks, below = (left, top, x - 6, top + 150), (x, top, x + 226, top + 48), (x, top + 48, x + 56, top + 150)
    assert [bool(differs(one.crop(box), other.crop(box))) for box in (stock, ranks, below)] == [False, False, True]


def test_a_card_under_the_reserves_top_gets_no_number():
    start = table("9C", reserve="7S 8H", seen=True)
    assert plan_marks(start, read_line("move r t1, move r t1")).order == {(Area.RESERVE, 0): "1"}


def test_only_a_step_that_counts_from_the_picture_gives_its_draws():
    start = table("9C", "9S", stock="JC JS 8H QC QS 8D", seen=True)
    plan = read_line("draw, move w t1, draw, move w t2")
    assert listed(start, plan, numbered=False) == "8♥ in 1 draw → t1, s 8♦ → t2"


def test_draws_are_not_told_as_part_of_a_move_from_a_pile():
    start = table("9C", "8H", stock="JC JS 2H QC QS 8D", seen=True)
    assert listed(start, read_line("draw x2, move t2 t1 1"), numbered=False) == "2 draws, t2 8♥ → t1"
