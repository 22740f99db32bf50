import pytest
from hypothesis import given, settings

from bot.engine.cards import CARD_BY_CODE
from bot.engine.errors import Ambiguous, IllegalMove
from bot.engine.moves import Area, Transfer
from bot.engine.rules import legal_transfers
from bot.notation.describe import exact_command, move_label, spelled_command, stock_label
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.text.catalogues import LANGUAGES
from bot.text.messages import joined, translate
from tests.samples import reachable_tables, table

LONG_RUN = "9C 8H 7C 6H 5C 4H 3C 2H AC KH QC JH TC 9H 8C 7H 6C 5H 4C 3H 2C AH KC QH JC TH 9S"


def played(position, text):
    done = perform(position, parse(text))
    if done.refusal:
        raise done.refusal
    return ", ".join(map(str, done.moves))


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        (table("9C 8H 7C", "2S", "9S", "2C"), "t1 t3", "move t1 t3 2"),
        (table("9C 8H 7C", "2S", "9S", "2C"), "8h", "move t1 t3 2"),
        (table(LONG_RUN, "TD", variant="quadruple"), "t1 t2", "move t1 t2 27"),
        (table("9C 8H 7C"), "t1 7c t3", "move t1 t3 1"),
        (table("9C 8H 7C"), "t1 t3 2", "move t1 t3 2"),
        (table("3C", "9S", "9C", "9H", waste="2H", home="AH"), "w", "move w f"),
        (table("3C", "9S", "9C", "9H", waste="2H"), "2h", "move w t1"),
        (table("9C", waste="2H"), "w", "move w t2"),
        (table("3C", "9S", "9C", "9H", home="2H"), "f t1", "move f 2H t1"),
        (table("3C", home="2H 2H", variant="double"), "f t1", "move f 2H t1"),
        (table("AS", "9S", home="KH"), "kh t1", "move f KH t1"),
        (table("AS", "9S", "9C", "9H", home="KH"), "f kh", "move f KH t1"),
        (table("8C", "9S", "9C", "9H", "9D", waste="7H", home="7H", variant="double"), "7h", "move w t1"),
        (table("8C", stock="2C 3C 7H 5C 6C 7H", seen=True), "7♥ in 2 draws → t1", "draw, draw, move w t1"),
        (table("8C", stock="2C 3C 7H 5C 6C 4C", seen=True), "7♥ in 2 draws → t1", "draw, move w t1"),
        (table("8C", stock="2C 3C 4C 5C"), "Talon durchsehen", "draw, draw"),
        (table(LONG_RUN, variant="quadruple"), "t1 9♥ +13 → t2", "move t1 t2 14"),
        (table("8C", stock="2C 3C 4C 5C 6C 7H", seen=True), "s 7h t1", "draw, draw, move w t1"),
    ],
)
def test_what_a_typed_move_means(position, typed, meant):
    assert played(position, typed) == meant


@pytest.mark.parametrize(
    ("position", "typed", "readings"),
    [
        (table("3C", "3S", "9C", "9H", waste="2H"), "w", ("w t1", "w t2")),
        (table("3C", "9S", "9C", "9H", home="2H 2D"), "f t1", ("f 2♦ t1", "f 2♥ t1")),
        (table("9C 8H 7C"), "t1 t2", ("t1 7♣ t2", "t1 8♥ t2")),
        (table("3C", "9S", "9C", "9H", home="2H"), "f1", ("f", "f t1")),
        (table("9C 8H"), "t1 t2", ("t1 8♥ t2",)),
        (table("8C", "7H", waste="7H", variant="double"), "7h t1", ("w t1", "t2 7♥ t1")),
    ],
)
def test_two_meanings_are_listed_and_never_guessed(position, typed, readings):
    with pytest.raises(Ambiguous) as question:
        played(position, typed)
    assert question.value.readings == readings


@pytest.mark.parametrize("stock", ["2C 3C 7H", "2C 3C 4C"])
def test_an_unseen_stock_gives_nothing_away(stock):
    with pytest.raises(IllegalMove, match="once you have seen the whole stock"):
        played(table("8C", stock=stock), "s 7h t1")


def test_a_line_keeps_the_steps_before_its_first_illegal_one():
    done = perform(table("3C", "9S", "9C", "9H", waste="KD 2H"), parse("w t1, w f, t2 f"))
    assert (done.steps_played, list(map(str, done.moves))) == (1, ["move w t1"])
    assert "K♦ can't go home" in str(done.refusal)


@settings(max_examples=60)
@given(reachable_tables())
def test_every_legal_move_has_commands_that_mean_only_it(position):
    view = position.view()
    for move in legal_transfers(view):
        for command in (exact_command(view, move), spelled_command(view, move), str(move)):
            assert played(position, command) == str(move)
        for locale in LANGUAGES:
            assert played(position, translate(move_label(view, move), locale)) == str(move)


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.parametrize("seen", [True, False])
@pytest.mark.parametrize("draws", [1, 2, 5, 11, 21])
def test_the_labels_of_stock_cards_read_in_every_language_and_in_a_row(locale, seen, draws):
    position = table("8C", "2H", stock="9D " * (draws - 1) + "AH 9D", variant="draw-one", seen=seen)
    first = stock_label(CARD_BY_CODE["AH"], draws, Area.FOUNDATION)
    second = move_label(position.view(), Transfer(1, Area.FOUNDATION))
    assert (
        played(position, translate(joined([first, second], ", "), locale)) == "draw, " * draws + "move w f, move t2 f"
    )


def test_a_label_cannot_be_used_to_peek_at_an_unseen_stock():
    done = perform(table("8C", stock="2C 3C 4C 5C 6C 7C 9C"), parse("7♥ in 2 draws → t1"))
    assert (list(map(str, done.moves)), done.steps_played) == (["draw", "draw"], 0)
    assert "7♣, not 7♥" in str(done.refusal)


@pytest.mark.parametrize("typed", ["f", "foundation", "move f", "Zielstapel", "f x1"])
def test_a_bare_foundation_plays_nothing_and_offers_the_way_home_first(typed):
    with pytest.raises(Ambiguous) as question:
        played(table("6C", "6D", "9S", "9H", home="5D"), typed)
    assert question.value.readings == ("t2 f", "f 5♦ t1")
    with pytest.raises(IllegalMove, match="No card can go home"):
        played(table("9C", "9D", "9S", "9H", home="5D"), typed)


@pytest.mark.parametrize(
    ("position", "typed", "reason"),
    [
        (table("9C", "AS", "9S", "9H", home="KH"), "kh", "K♥ is on a foundation, and stays there. `/move f K♥`"),
        (table("9C", "2S", "9S", "9H", home="KH"), "kh", "K♥ is already home"),
        (table("9C", "AS", home="KH"), "kh f", "K♥ is already home"),
        (table("8C", waste="7H 2D", home="7H", variant="quadruple"), "7h", "7♥ is on a foundation"),
        (table("8C", stock="2C 3C 7H", home="7H", seen=True, variant="quadruple"), "7h", "7♥ is in the stock"),
    ],
)
def test_a_card_named_alone_never_leaves_a_foundation(position, typed, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(position, typed)


@pytest.mark.parametrize(
    ("position", "typed", "story"),
    [
        (table("9C", "2S", "8H", "2C", reserve="4D TH"), "t3 t1", "t3 8♥ → t1. The reserve filled t3 with 10♥."),
        (table("9C", "2S", "9S 8H", "2C", reserve="TH"), "t3 t1", "t3 8♥ → t1."),
        (table("9C", "2S", "8H", "2C"), "t3 t1", "t3 8♥ → t1."),
        (
            table("AC", "9S", "9H", "9D", reserve="KD AS AH"),
            "t1 f, t1 f",
            "t1 A♣ → home, t1 A♥ → home. The reserve filled t1 with A♠.",
        ),
        (table("AC", "9S", "9H", "9D", reserve="AH"), "auto", "r A♥ → home, t1 A♣ → home."),
        (table("AC", "9S", "9H", "9D", reserve="AH"), "t1 f, t1 f", "t1 A♣ → home, t1 A♥ → home."),
        (table("9C", stock="2C 3C 4C 5C"), "draw x2", "Drew twice to 5♣."),
        (table("9C", stock="2C 3C 4C 5C"), "draw x3", "Turned the waste over and drew 3 times to 4♣."),
    ],
)
def test_the_story_says_what_happened(position, typed, story):
    assert perform(position, parse(typed)).story == story
