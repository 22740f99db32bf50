import io
import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from PIL import Image, ImageChops, ImageStat

from bot.engine.cards import ONE_DECK, Card, Suit, read_cards
from bot.engine.moves import DRAW, Area, read_move
from bot.engine.variants import VARIANTS
from bot.render.layout import BAR_HEIGHT, layout_for
from bot.render.marks import Marks, what_changed
from bot.render.masks import lettering
from bot.render.png import encode
from bot.render.replay import replay_gif
from bot.render.sprites import card_face
from bot.render.table import draw_table, table_png
from bot.render.theme import blank_picture, palette_index, theme_for
from bot.render.words import alt_text, text_table
from tests.samples import reachable_tables, table, tables_of_win

THEME = theme_for()


def run_of(length, first=12):
    suits = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
    return tuple(Card((first - row) % 13, suits[(first + row) % 4]) for row in range(length))


def crowded(variant, length):
    empty = table(variant=variant, waste="2C TD QS", stock="3C", reserve="KD", home="KH QC JD 9S")
    return replace(empty, tableau=tuple(run_of(length, first) for first in range(empty.variant.piles))).view()


def differs(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox()


@settings(max_examples=40)
@given(reachable_tables())
def test_a_picture_keeps_its_size_and_stays_under_100_kb(position):
    picture = table_png(position.view(), Marks(), THEME)
    assert len(picture) <= 100_000
    assert Image.open(io.BytesIO(picture)).size == layout_for(position.variant).size


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("length", [13, 30])
def test_the_fullest_tables_fit_the_picture_and_the_limits(variant, length):
    view = crowded(variant, length)
    image = draw_table(view, Marks(), THEME).convert("RGB")
    bottom_edge = image.crop((0, image.height - 2, image.width, image.height))
    assert THEME.paper not in {colour for _, colour in bottom_edge.getcolors()}
    assert len(alt_text(view)) <= 1024
    for theme in (THEME, theme_for(colour_blind=True, high_contrast=True)):
        assert len(table_png(view, Marks(), theme)) <= 100_000


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_card_of_a_13_card_pile_shows_its_rank_and_suit_at_phone_size(variant):
    def on_a_phone(view):
        image = draw_table(view, Marks(), THEME).convert("RGB")
        image.thumbnail((340, 340))
        return image

    view = crowded(variant, 13)
    before, pile = on_a_phone(view), view.tableau[0]
    for row in (0, 6, 11):
        rank, suit = pile[row]
        for other in (Card((rank + 1) % 13, suit), Card(rank, Suit(3 - suit))):
            changed = replace(view, tableau=((*pile[:row], other, *pile[row + 1 :]), *view.tableau[1:]))
            _, top, _, bottom = differs(before, on_a_phone(changed))
            assert bottom - top >= 10


def test_a_folded_pile_still_shows_its_ends():
    view = crowded("quadruple", 30)
    for row in (0, 29):
        pile = list(view.tableau[0])
        pile[row] = Card((pile[row].rank + 1) % 13, pile[row].suit)
        changed = replace(view, tableau=(tuple(pile), *view.tableau[1:]))
        assert differs(draw_table(view, Marks(), THEME), draw_table(changed, Marks(), THEME))


@pytest.mark.parametrize(
    "change", [{"base": 4}, {"stock_count": 9}, {"reserve_count": 9}, {"waste": read_cards("3H TD QS")}]
)
def test_the_picture_shows_the_base_the_counts_and_three_waste_cards(change):
    view = table("9C", waste="2C TD QS", stock="3C", reserve="KD").view()
    assert differs(draw_table(view, Marks(), THEME), draw_table(replace(view, **change), Marks(), THEME))


def test_the_last_move_is_marked():
    before = table("9C 8H 7C", "9S", "2C", "AH", stock="3C")
    after = before.play_all([read_move("move t1 t2 2"), read_move("move t4 f"), DRAW])
    marks = what_changed(before.view(), after.view())
    assert marks == Marks({1: 2, Area.WASTE: 1}, frozenset({(Suit.HEARTS, 0)}))
    assert differs(draw_table(after.view(), marks, THEME), draw_table(after.view(), Marks(), THEME))


def test_the_colour_blind_deck_reads_in_greyscale():
    shape, theme = layout_for(VARIANTS["quadruple"]).card, theme_for(colour_blind=True)
    strips = {
        card: card_face(theme, shape, card).convert("L").crop((0, 0, shape.width, shape.strip)) for card in ONE_DECK
    }
    for card, strip in strips.items():
        assert (ImageStat.Stat(strip).mean[0] < 140) == card.is_red
    for one, other in itertools.combinations(Suit, 2):
        assert ImageStat.Stat(ImageChops.difference(strips[Card(6, one)], strips[Card(6, other)])).mean[0] > 10


def test_words_describe_the_whole_table():
    view = table("9C 8H", "KS", base="5", waste="2C TD", stock="3C", reserve="2D KD", home="6H").view()
    assert alt_text(view).startswith("Canfield, base 5, 2 of 52 home. Foundations: 6 of hearts. Stock: 1.")
    assert text_table(view).splitlines()[2:6] == [
        "Stock: 1. Waste: 10♦ on top, over 2♣.",
        "Reserve: 2, K♦ on top.",
        "t1: 9♣, 8♥.",
        "t2: K♠.",
    ]


@pytest.mark.parametrize("colour_blind", [False, True])
@pytest.mark.parametrize("high_contrast", [False, True])
def test_every_theme_leaves_a_replay_its_clear_colour(colour_blind, high_contrast):
    assert 128 < len(blank_picture(theme_for(colour_blind, high_contrast), (1, 1), (0, 0, 0)).getpalette()) // 3 < 256


def test_a_replay_shows_the_game_and_drops_frames_to_fit():
    views = [position.view() for position in tables_of_win(0)[-12:]]
    whole = replay_gif(views, THEME, 10**7)
    short = replay_gif(views, THEME, len(whole) - 1)
    assert Image.open(io.BytesIO(short)).n_frames < Image.open(io.BytesIO(whole)).n_frames == 12
    animation = Image.open(io.BytesIO(whole))
    animation.seek(11)
    assert not differs(animation, draw_table(views[-1], what_changed(*views[-2:]), THEME))
    assert replay_gif(views, THEME, 1000) is None


def test_buried_waste_cards_are_read_from_the_top_down():
    assert "Waste: Q♠ on top, over 10♦ and 2♣." in text_table(table("9C", waste="2C TD QS").view())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_folded_pile_shows_no_card_back(variant):
    layout, image = layout_for(VARIANTS[variant]), draw_table(crowded(variant, 30), Marks(), THEME)
    tableau = image.crop((*layout.piles[0], image.width, layout.piles[0][1] + layout.pile_height))
    assert palette_index(THEME, THEME.back) not in {index for _, index in tableau.getcolors()}


def test_jack_queen_and_king_differ_below_their_letter():
    shape = layout_for(VARIANTS["canfield"]).card
    faces = [card_face(THEME, shape, card).crop((0, shape.strip, *shape[:2])) for card in read_cards("TS JS QS KS")]
    for one, other in itertools.combinations(faces, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 20


@pytest.mark.parametrize("variant", ["canfield", "quadruple"])
def test_long_words_stay_off_the_cards_and_each_other(variant, monkeypatch):
    view, layout = crowded(variant, 3), layout_for(VARIANTS[variant])
    english = draw_table(view, Marks(), THEME)
    monkeypatch.setattr("bot.render.canvas.translate", lambda text, locale: text and "Вспомогательный Ablagestapel")
    longer = draw_table(view, Marks(), THEME)
    cards = (0, layout.stock[1], longer.width, layout.stock[1] + 150)
    assert differs(english, longer)
    assert not differs(english.crop(cards), longer.crop(cards))
    for x in (0, layout.waste[0] - 6, layout.trays[0][2] - 1, layout.trays[0][2], layout.trays[1][0], longer.width - 1):
        between_labels = (x, BAR_HEIGHT, x + 1, layout.stock[1])
        assert not differs(english.crop(between_labels), longer.crop(between_labels))


def test_the_face_has_the_letters_of_every_language():
    missing = lettering("\U000f0000", 40).tobytes()
    assert all(lettering(letter, 40).tobytes() != missing for letter in "ЖёщßÜñçãœé’«")


@pytest.mark.parametrize("mode", ["P", "L", "RGB", "RGBA"])
def test_pillow_reads_back_what_was_encoded(mode):
    image = draw_table(crowded("double", 5), Marks(), THEME).crop((0, 0, 301, 200)).convert(mode)
    read = Image.open(io.BytesIO(encode(image)))
    assert (read.mode, read.tobytes(), read.getpalette()) == (mode, image.tobytes(), image.getpalette())
