import pytest

from bot.engine.cards import ONE_DECK
from bot.engine.count import count_of, count_words, draws_kept, standing_count
from bot.engine.deals import Deal
from bot.engine.history import History, read_line
from bot.engine.moves import DRAW
from bot.engine.variants import CANFIELD, DOUBLE, DRAW_ONE, QUADRUPLE


def begun(variant):
    return History.begin(Deal(variant, ONE_DECK * variant.decks))


@pytest.mark.parametrize(
    ("variant", "words"), [(CANFIELD, "1 card move"), (DRAW_ONE, "1 card move"), (DOUBLE, "4 moves")]
)
def test_draws_count_only_with_several_decks(variant, words):
    line = read_line("move t1 f, draw x3")
    count = standing_count(begun(variant).play(line))
    assert count == count_of(variant, line)
    assert str(count_words(variant, count)) == words


@pytest.mark.parametrize(("variant", "kept"), [(QUADRUPLE, 50), (CANFIELD, 0)])
def test_an_undo_keeps_the_draws_of_the_first_pass_and_a_redo_gives_them_back(variant, kept):
    early = begun(variant).play([DRAW] * 4)
    late = early.play([DRAW] * 70)  # Quadruple's 160 cards take 54 draws
    assert draws_kept(late.table, early.table) == kept
    assert draws_kept(early.table, late.table) == -kept


def test_draws_through_a_stock_that_was_seen_are_undone_freely():
    seen = begun(QUADRUPLE).play([DRAW] * 54)
    assert draws_kept(seen.play([DRAW] * 9).table, seen.table) == 0
