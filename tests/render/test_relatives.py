"""Pictures and words of Klondike and of Canfield's relatives."""

import random
from dataclasses import replace

import pytest

from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.draws import after_draws
from bot.engine.variants import VARIANTS
from bot.render.layout import layout_for
from bot.render.marks import Marks
from bot.render.table import draw_table, table_png
from bot.render.theme import theme_for
from bot.render.words import alt_text, text_table
from tests.render.test_pictures import differs, run_of
from tests.samples import table, with_hidden_cards_shuffled

THEME = theme_for()


def dealt(variant):
    return Deal.from_seed(VARIANTS[variant], "0000000007").table


def on_a_phone(view, theme=THEME):
    image = draw_table(view, Marks(), theme).convert("RGB")
    return image.resize((340, image.height * 340 // image.width))


def test_klondikes_words_count_the_face_down_cards_and_name_no_reserve_or_base():
    view = table("9C", "2C 3D:8H 7C", stock="4S", home="AH", variant="klondike").view()
    assert text_table(view).splitlines()[:5] == [
        "Klondike, 1 of 52 home.",
        "Foundations: A♥.",
        "Stock: 1. Waste: empty.",
        "t1: 9♣.",
        "t2: 2 face down, 8♥, 7♣.",
    ]
    seen = alt_text(after_draws(dealt("klondike"), 8).view()).lower()
    assert "still face down" in seen
    assert "reserve" not in seen
    assert "base" not in seen


def test_face_down_cards_change_no_pixel_even_once_the_stock_is_seen():
    for position in (dealt("klondike"), after_draws(dealt("klondike"), 8)):
        twin = with_hidden_cards_shuffled(position, random.Random(0))
        assert twin != position
        assert table_png(twin.view(), Marks(), THEME) == table_png(position.view(), Marks(), THEME)


def test_klondikes_longest_pile_stays_above_the_seen_stock():
    view, layout = dealt("klondike").view(), layout_for(VARIANTS["klondike"])
    longest = replace(view, tableau=(*view.tableau[:6], run_of(13)))
    *_, bottom = differs(draw_table(view, Marks(), THEME), draw_table(longest, Marks(), THEME))
    assert bottom <= layout.trays[-1][1]


@pytest.mark.parametrize("length", [1, 8, 13])
def test_one_face_down_card_more_or_less_shows_on_a_phone(length):
    view = replace(dealt("klondike").view(), tableau=(run_of(length),) * 7)
    _, top, _, bottom = differs(on_a_phone(view), on_a_phone(replace(view, face_down=(0, 1, 2, 3, 4, 5, 5))))
    assert bottom - top >= 10


@pytest.mark.parametrize("shows_stock", [True, False])
def test_an_open_reserve_shows_every_card_in_its_order(shows_stock):
    view, theme = dealt("superior").view(), theme_for(shows_stock=shows_stock)
    first, second, *rest = view.reserve_cards
    assert differs(on_a_phone(view, theme), on_a_phone(replace(view, reserve_cards=(second, first, *rest)), theme))
    short = replace(view, reserve_count=3, reserve_cards=read_cards("2C 3D 4H"))
    assert "Reserve: 3, 4♥ on top, and then 3♦, 2♣." in text_table(short, shows_stock)


def test_the_turnovers_left_show_in_the_picture_and_in_words():
    views = [replace(dealt("rainfall").view(), turnovers=left) for left in (2, 1, 0)]
    assert len({on_a_phone(view).tobytes() for view in views}) == 3
    assert [text_table(view).splitlines()[2].removesuffix(" Waste: empty.") for view in views] == [
        "Stock: 34, 2 turnovers left.",
        "Stock: 34, 1 turnover left.",
        "Stock: 34, last pass.",
    ]
