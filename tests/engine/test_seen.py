import random

from hypothesis import given, settings

from bot.engine.cards import read_cards
from bot.engine.moves import DRAW, Area, read_move
from bot.engine.seen import part_of_stock, whole_stock
from tests.samples import reachable_tables, table, with_hidden_cards_shuffled

STOCK = "2C 3C 8H 5C 6C 7C 9D TD"


def test_the_first_pass_is_remembered_and_the_rest_is_unknown():
    drawn = table("9S", stock=STOCK).play_all([DRAW, read_move("move w t1"), DRAW])
    assert drawn.view().seen == (*read_cards("2C 3C 5C 6C 7C"), None, None)
    assert drawn.view().seen_stock is None
    assert drawn.play(DRAW).view().seen == read_cards("2C 3C 5C 6C 7C 9D TD")


@settings(max_examples=40)
@given(reachable_tables())
def test_a_view_holds_no_unseen_card(position):
    assert position.view() == with_hidden_cards_shuffled(position, random.Random(1)).view()


@settings(max_examples=25)
@given(reachable_tables())
def test_distances_and_places_to_go_are_what_drawing_finds(position):
    view, found = position.view(), {}
    for draws in range(2 * len(view.seen) // position.variant.draw + 3):
        if position.waste:
            can_go = any(move != DRAW and move.source is Area.WASTE for move in position.legal_moves())
            found.setdefault(len(position.waste) - 1, (draws, can_go))
        if DRAW in position.legal_moves():
            position = position.play(DRAW)
    for seen in (seen for group in whole_stock(view) for seen in group):
        draws, can_go = found.get(seen.place, (None, False))
        assert (seen.draws, seen.playable) == (draws, can_go and seen.card is not None)


def test_where_the_stock_does_not_fit_the_coming_draws_go_round_its_end():
    view = table(waste="2C 3C 4C 5C", stock="6C 7C 8C 9C TC JC QC KC", seen=True).view()
    turned = [[seen.card.code for seen in group] for group in part_of_stock(view, 3)]
    assert turned == [["6C", "7C", "8C"], ["9C", "TC", "JC"], ["QC", "KC"]]
    view = table(waste="2C 3C 4C 5C 6C 7C 8C 9C TC JC", stock="QC KC", seen=True).view()
    assert [group[-1].card.code for group in part_of_stock(view, 3)] == ["KC", "4C", "7C"]


def test_the_stocks_last_card_stays_secret_until_it_is_drawn():
    almost = table("5H", stock="2C 3C 4C 9D", reserve="KS QS").play(DRAW)
    assert almost.view().seen == (*read_cards("2C 3C 4C"), None)
    assert almost.play(DRAW).view().seen == read_cards("2C 3C 4C 9D")
