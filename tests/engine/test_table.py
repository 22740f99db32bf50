import pickle
from collections import Counter

import pytest
from hypothesis import given

from bot.engine.cards import ONE_DECK, Suit, read_cards
from bot.engine.errors import IllegalMove, Unreadable
from bot.engine.moves import DRAW, Area, Transfer, read_move
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, VARIANTS
from tests.samples import WINS, dealt, reachable_tables, table


def cards_on(position):
    view = position.view()
    home = [
        view.foundation_card(suit, height + 1)
        for suit in Suit
        for top in view.foundations[suit]
        for height in range(top)
    ]
    return Counter(
        sum(position.tableau + position.face_down, (*position.stock, *position.waste, *position.reserve, *home))
    )


@given(reachable_tables())
def test_no_card_appears_or_vanishes(position):
    for after in [position, *map(position.play, position.legal_moves())]:
        assert cards_on(after) == Counter(ONE_DECK * position.variant.decks)


@given(reachable_tables())
def test_the_listed_moves_are_exactly_those_that_play(position):
    piles, tops = range(position.variant.piles), position.view().foundation_tops()
    later_spaces = [pile for pile in piles if not position.tableau[pile]][1:]
    targets = [Area.FOUNDATION, *(pile for pile in piles if pile not in later_spaces)]
    tried = [DRAW, *(Transfer(Area.FOUNDATION, target, card=card) for card in tops for target in targets)]
    tried += [Transfer(area, target) for area in (Area.RESERVE, Area.WASTE, Area.STOCK) for target in targets]
    tried += [Transfer(p, to, n + 1) for p in piles for to in targets for n in range(len(position.tableau[p]) + 1)]
    playable = set()
    for move in tried:
        try:
            position.play(move)
        except IllegalMove:
            continue
        playable.add(move)
    assert playable == set(position.legal_moves())


@pytest.mark.parametrize("win", WINS, ids=lambda win: win["variant"])
def test_recorded_wins_win_on_their_last_move(win):
    *most, last = map(read_move, win["line"])
    nearly = dealt(win).play_all(most)
    assert not nearly.won
    assert nearly.play(last).won


def test_the_stocks_are_as_the_rules_give_them():
    stocks = {"canfield": 34, "quadruple": 160, "draw-one": 34, "double": 85, "triple": 122, "strict": 34}
    stocks |= {"klondike": 24, "klondike-one": 24, "superior": 34, "rainfall": 34, "rainbow": 34, "chameleon": 36}
    stocks |= {"storehouse": 31, "toad": 75}
    assert {key: len(Table.deal(each, ONE_DECK * each.decks).stock) for key, each in VARIANTS.items()} == stocks


def test_a_short_draw_turns_what_is_left_and_the_next_turns_over_and_draws():
    short = table(waste="2C 3C 4C", stock="5C").play(DRAW)
    assert (short.waste, short.stock, short.stock_seen) == (read_cards("2C 3C 4C 5C"), (), True)
    again = short.play(DRAW)
    assert (again.waste, again.stock) == (read_cards("2C 3C 4C"), read_cards("5C"))


def test_the_tableau_is_a_circle_and_a_space_fills_from_the_reserve():
    after = table("AS", "KH", "9C", "9S", base="5", reserve="2D 3D").play(read_move("move t2 t1 1"))
    assert after.tableau[:2] == (read_cards("AS KH"), read_cards("3D"))
    assert after.reserve == read_cards("2D")


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (table("9C", "", "9H"), "move t1 t3 1", "9♣ can't go on 9♥: t3 needs a black 8."),
        (table("9C", home="2C"), "move t1 f", "9♣ can't go home yet: clubs need 3♣ next."),
        (table("9C 8H"), "move t1 t2 2", "Moving the whole pile from 9♣ into the space at t2 changes nothing."),
        (table("9C 8H", "9S", variant="strict"), "move t1 t2 1", "Only whole piles move"),
        (table("5C", "4H", base="5", variant="strict"), "move t2 t1 1", "nothing is built on the base rank"),
        (table("3C", home="2H", variant="strict"), "move f 2H t1", "No card leaves a foundation"),
        (table("3C"), "draw", "the stock and the waste are empty"),
        (table("3C"), "move t5 f", "There is no t5: Canfield has t1 to t4."),
    ],
)
def test_a_refusal_gives_its_reason(position, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        position.play(read_move(move))
    assert reason in str(refusal.value)


def test_a_wrong_deck_is_refused_by_its_cards():
    with pytest.raises(Unreadable, match="too many of A♣ and too few of K♠"):
        Table.deal(CANFIELD, (*ONE_DECK[:-1], ONE_DECK[0]))


def test_a_refusal_carries_its_cards():
    with pytest.raises(IllegalMove) as refusal:
        table("9C", home="2C").play(read_move("move t1 f"))
    assert pickle.loads(pickle.dumps(refusal.value)).cards == read_cards("9C 3C")


@pytest.mark.parametrize(
    ("pile", "reason"), [("9C", "t1 holds only 9♣."), ("9C 8H", "t1 holds only 2 cards, 9♣ to 8♥.")]
)
def test_too_many_cards_asked_of_a_pile(pile, reason):
    with pytest.raises(IllegalMove, match=reason):
        table(pile, "TD").play(read_move("move t1 t2 3"))


def test_a_damaged_card_is_a_value_error():
    with pytest.raises(ValueError, match="not a card"):
        read_cards("AS 1X")
