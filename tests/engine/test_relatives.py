"""The rules of Klondike and of Canfield's relatives, each checked on a table that was worked out by hand."""

import random
from dataclasses import replace

import pytest

from bot.engine.cards import ONE_DECK, read_cards, write_cards
from bot.engine.count import count_of
from bot.engine.deals import Deal, shuffle
from bot.engine.draws import after_draws
from bot.engine.errors import IllegalMove
from bot.engine.history import read_line
from bot.engine.likeness import looks_like
from bot.engine.moves import DRAW, read_move
from bot.engine.table import Table, reveals_secret
from bot.engine.variants import VARIANTS
from tests.samples import table, wander, with_hidden_cards_shuffled


def in_order(variant):
    """Dealt from clubs, diamonds, hearts and spades, each from Ace to King."""
    return Table.deal(rules := VARIANTS[variant], ONE_DECK * rules.decks)


def test_klondike_is_dealt_in_rows_with_only_each_piles_last_card_face_up():
    dealt = in_order("klondike")
    assert [write_cards(pile) for pile in dealt.tableau] == ["AC", "8C", "AD", "6D", "TD", "KD", "2H"]
    assert [write_cards(pile) for pile in dealt.face_down[:3]] == ["", "2C", "3C 9C"]
    assert write_cards(dealt.face_down[6]) == "7C KC 5D 9D QD AH"
    assert (dealt.stock, dealt.reserve, dealt.home, dealt.base) == (ONE_DECK[28:], (), 0, 0)


def test_storehouse_takes_the_twos_out_and_deals_the_rest_in_order():
    dealt = in_order("storehouse")
    assert write_cards(dealt.view().foundation_tops()) == "2C 2D 2H 2S"
    assert write_cards(dealt.reserve) == "AC 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AD"
    assert write_cards(sum(dealt.tableau, ()) + dealt.stock[:1]) == "3D 4D 5D 6D 7D"


@pytest.mark.parametrize(
    ("variant", "reserve", "piles", "stock", "draws"),
    [
        ("superior", 13, 4, 34, None),
        ("rainfall", 13, 4, 34, 102),
        ("rainbow", 13, 4, 34, 34),
        ("chameleon", 12, 3, 36, 36),
        ("storehouse", 13, 4, 31, 93),
        ("toad", 20, 8, 75, 150),
    ],
)
def test_each_layout_and_how_many_draws_it_allows(variant, reserve, piles, stock, draws):
    dealt = in_order(variant)
    assert (len(dealt.reserve), len(dealt.tableau), len(dealt.stock)) == (reserve, piles, stock)
    assert dealt.variant.stock == stock
    if draws:
        spent = dealt.play_all([DRAW] * draws)
        assert (spent, spent.turnovers) == (after_draws(dealt, draws), 0)
        assert DRAW not in spent.legal_moves()
        with pytest.raises(IllegalMove, match="that was the last pass"):
            after_draws(dealt, draws + 1)


def test_an_uncovered_card_turns_up_by_itself():
    after = table("2C 3D:8H 7C", "9S", variant="klondike").play(read_move("move t1 t2 2"))
    assert (after.face_down[0], after.tableau[0]) == (read_cards("2C"), read_cards("3D"))


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (table("2C:KH QC", variant="klondike"), "move t1 t2 2"),
        (table(waste="KH", variant="klondike"), "move w t1"),
        (table("3C", home="2H", variant="klondike"), "move f 2H t1"),
        (table("3C", reserve="5D 9H", variant="superior"), "move r t2"),
        (table("9C", "8C", variant="rainbow"), "move t2 t1 1"),
        (table("AC", "KC", base="2", variant="storehouse"), "move t2 t1 1"),
        (table("9C 8C 7C", "8C", variant="toad"), "move t1 t2 1"),
        (table("9C 8C 7C", "TC", variant="toad"), "move t1 t2 3"),
    ],
)
def test_a_move_that_its_game_allows(position, move):
    assert read_move(move) in position.legal_moves()
    assert position.play(read_move(move)) != position


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (table("2C:QH", variant="klondike"), "move t1 t2 1", "Q♥ can't fill t2: only a King goes in a space."),
        (table("KH QC", variant="klondike"), "move t1 t2 2", "changes nothing"),
        (table("AS", "KH", variant="klondike"), "move t2 t1 1", "K♥ can't go on A♠: nothing goes on an Ace."),
        (table("9C:8H", "TD", variant="klondike"), "move t1 t2 2", "the cards under 8♥ in t1 are face down"),
        (table("9C", variant="klondike"), "move r t1", "There is no r: Klondike has t1 to t7."),
        (table("9C", "7C", variant="rainbow"), "move t2 t1 1", "t1 needs any 8."),
        (table("9C", "8H", variant="storehouse"), "move t2 t1 1", "t1 needs 8♣."),
        (table("9C 8C 7C", "9C", variant="toad"), "move t1 t2 2", "Only a top card or a whole pile moves"),
        (table("9C 8C", variant="toad"), "move t1 t2 1", "only the waste fills a space"),
        (table("3H", home="2H", variant="toad"), "move f 2H t1", "No card leaves a foundation"),
    ],
)
def test_a_move_that_its_game_refuses(position, move, reason):
    assert read_move(move) not in position.legal_moves()
    with pytest.raises(IllegalMove) as refusal:
        position.play(read_move(move))
    assert reason in str(refusal.value)


def test_superior_shows_its_reserve_and_leaves_a_space_empty():
    after = table("AS", "9C", reserve="2D 3D", variant="superior").play(read_move("move t1 f"))
    assert (after.tableau[0], after.view().reserve_cards) == ((), read_cards("2D 3D"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_view_is_the_same_whatever_the_face_down_cards_are(variant):
    rng = random.Random(variant)
    for position in list(wander(Deal.from_seed(VARIANTS[variant], "0000000003").table, rng, 60))[::12]:
        assert with_hidden_cards_shuffled(position, rng).view() == position.view()


def test_klondikes_hidden_cards_are_known_by_elimination_once_the_stock_is_seen():
    dealt = in_order("klondike")
    assert dealt.view().hidden is None
    assert after_draws(dealt, 8).view().hidden == tuple(sorted(sum(dealt.face_down, ())))


@pytest.mark.parametrize(
    ("position", "line", "peeks"),
    [
        (table("2C:AH", variant="klondike"), "move t1 f", True),
        (table("AH", stock="2C", variant="klondike"), "move t1 f, draw", False),
        (table(reserve="2C AH"), "move r f", True),
        (table(reserve="AH"), "move r f", False),
        (table(reserve="2C AH", variant="superior"), "move r f", False),
        (table(stock="2C 3C", variant="rainfall"), "draw", True),
        (table(stock="2C 3C", seen=True, turnovers=1, variant="rainfall"), "draw x3", False),
    ],
)
def test_which_moves_show_a_card_that_was_secret(position, line, peeks):
    assert reveals_secret(position, position.play_all(read_line(line))) is peeks


@pytest.mark.parametrize(("variant", "count"), [("klondike", 1), ("superior", 1), ("rainbow", 3), ("storehouse", 3)])
def test_draws_count_where_passes_are_limited(variant, count):
    assert count_of(VARIANTS[variant], read_line("draw x2, move w f")) == count


def test_a_copy_made_from_a_klondikes_visible_cards_looks_like_it():
    klondike, deck = VARIANTS["klondike"], shuffle("one", 1)
    hidden = [card for pile in Table.deal(klondike, deck).face_down for card in pile]
    swapped = dict(zip(hidden, reversed(hidden), strict=True))
    assert looks_like(klondike, deck, tuple(swapped.get(card, card) for card in deck))
    assert not looks_like(replace(klondike, draw=1), deck, shuffle("another", 1))
