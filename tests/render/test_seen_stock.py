import io
from dataclasses import replace
from itertools import islice

import pytest
from PIL import Image

from bot.engine.cards import ONE_DECK, read_cards
from bot.engine.deals import shuffle
from bot.engine.moves import DRAW, Area, read_move
from bot.engine.variants import VARIANTS
from bot.render.layout import layout_for
from bot.render.marks import Marks, suggested
from bot.render.seen_stock import seen_beyond_panel, stock_png
from bot.render.table import draw_table, table_png
from bot.render.theme import theme_for
from bot.render.words import alt_text, stock_text, text_table
from tests.render.test_pictures import THEME, differs, run_of
from tests.samples import table

PILES = ("9S", "KH", "KD", "QH")
FIRST_PASS = table(*PILES, waste="2C 3C 8H 5C 6C 7C", stock="9D TD")


def fullest_quadruple(on_tableau):
    empty, stock = table(variant="quadruple", home="KH QC JD 9S", seen=True), (ONE_DECK * 4)[: 200 - 8 * on_tableau]
    return replace(empty, tableau=(run_of(on_tableau),) * 8, waste=stock[:4], stock=stock[4:]).view()


def paper_of(view, place, marks=None):
    panel = layout_for(view.variant).panel
    x, y = panel.groups[place // 3]
    spot = (x + panel.step[0] * (place % 3) + 80, y + panel.step[1] * (place % 3) + 6)
    return draw_table(view, marks or Marks(), THEME).convert("RGB").getpixel(spot)


def near(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) < 8


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_buried_card_shows_unless_the_panel_is_hidden(variant):
    view = table(waste="2C 3C 8H 5C 6C 7C", stock="9D", variant=variant).view()
    other, hidden = replace(view, buried_waste=read_cards("JS 3C 8H")), theme_for(shows_stock=False)
    assert differs(draw_table(view, Marks(), THEME), draw_table(other, Marks(), THEME))
    assert not differs(draw_table(view, Marks(), hidden), draw_table(other, Marks(), hidden))
    assert text_table(view) != text_table(other)
    assert alt_text(view) != alt_text(other)
    assert text_table(view, shows_stock=False) == text_table(other, shows_stock=False)
    assert alt_text(view, shows_stock=False) == alt_text(other, shows_stock=False)


def test_cards_within_reach_stand_out_and_those_with_a_place_more_so():
    view = FIRST_PASS.view()
    for place, paper in ((0, THEME.dim_paper), (2, THEME.gold), (5, THEME.paper)):
        assert near(paper_of(view, place), paper)


def test_the_words_say_what_the_panel_shows():
    assert text_table(FIRST_PASS.view()).splitlines()[-1] == (
        "Seen stock (draws away in brackets): 2♣ 3♣ 8♥ (2), 5♣ 6♣ 7♣ (w). 2 cards not seen yet. With a place to go: 8♥."
    )


@pytest.mark.parametrize("on_tableau", [1, 5, 13, 20, 24])
def test_the_text_table_leaves_room_in_a_message(on_tableau):
    view = fullest_quadruple(on_tableau)
    text = text_table(view)
    assert len(text) + text.count("♣") + text.count("♠") <= 1400
    assert len(alt_text(view)) <= 1024
    assert "draws away" in alt_text(view)
    assert on_tableau > 20 or "draws away" in text


def test_one_picture_has_all_of_a_stock_that_the_panel_has_no_room_for():
    view = fullest_quadruple(5)
    assert not seen_beyond_panel(FIRST_PASS.view())
    assert seen_beyond_panel(view)
    other = replace(view, seen_stock=(*view.seen_stock[:-2], ONE_DECK[30], view.seen_stock[-1]))
    assert differs(*(Image.open(io.BytesIO(stock_png(each, THEME))) for each in (view, other)))
    assert len(stock_png(view, THEME)) <= 100_000
    assert sum(map(stock_text(view).count, "♣♦♥♠")) >= 160


def test_a_hint_from_the_stock_marks_its_card():
    marks = suggested(FIRST_PASS.view(), [DRAW, DRAW, read_move("move w t1")], read_cards("8H")[0])
    assert marks.seen == {2}
    assert near(paper_of(FIRST_PASS.view(), 2, marks), THEME.hint_paper)


@pytest.mark.parametrize(
    "card", [(0, 0), (0, 3), (Area.RESERVE, 0), (Area.STOCK, 3), (Area.STOCK, 5), (Area.STOCK, 99)]
)
@pytest.mark.parametrize("shows_stock", [True, False])
def test_every_step_of_a_plan_shows_its_number(card, shows_stock):
    view = replace(fullest_quadruple(5), reserve_count=1, reserve_cards=ONE_DECK[:1])
    theme = theme_for(shows_stock=shows_stock)
    assert differs(*(draw_table(view, Marks(is_hint=True, order={card: step}), theme) for step in "12"))


@pytest.mark.parametrize("length", [9, 13])
def test_a_full_table_of_mixed_cards_under_a_full_panel_stays_under_100_kb(length):
    cards = iter(shuffle("mixed", 4))
    piles = tuple(tuple(islice(cards, length)) for _ in range(8))
    view = replace(fullest_quadruple(length), tableau=piles, seen_stock=tuple(cards))
    assert len(table_png(view, Marks(), theme_for(colour_blind=True))) <= 100_000
