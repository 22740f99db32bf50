"""Typed moves in Klondike, and in the games that limit their passes."""

import pytest

from bot.engine.errors import Ambiguous, Unreadable
from bot.notation.commands import Draws, Shortcut
from bot.notation.parser import parse
from bot.notation.perform import perform
from tests.samples import table


def said(position, text):
    done = perform(position, parse(text))
    return str(done.refusal or done.story)


@pytest.mark.parametrize(
    ("piles", "text", "answer"),
    [
        (("2C 3D:KH QC", ""), "t1 t2", "t1 K♥ +1 → t2. 3♦ turned up in t1."),
        (("2C:KH", "9S"), "kh", "t1 K♥ → t3. 2♣ turned up in t1."),
        (("KH QC", ""), "t1 t2", "Moving the whole pile from K♥ into the space at t2 changes nothing."),
        (("2C:9H 8C", ""), "t1 t2", "9♥ can't fill t2: only a King goes in a space."),
        (("2C:KH QC", "AS"), "t1 t2", "Q♣ can't go on A♠: nothing goes on an Ace."),
        (("2C:9H", "3D"), "t1 2c t2", "2♣ is not face up in t1, which ends in 9♥."),
        (("4C:9H", "3D"), "t1 2c t2", "2♣ is not face up in t1, which ends in 9♥."),
        (("2C:9H", "3D"), "2c", "There is no 2♣ that can be moved."),
        (("9D 2H:AH",), "auto", "t1 A♥ → home, t1 2♥ → home. 9♦ turned up in t1."),
    ],
)
def test_klondike(piles, text, answer):
    assert said(table(*piles, variant="klondike"), text) == answer


def rainfall(waste, stock, turnovers):
    """Only a red 8 can be played."""
    return table("9C", "9S", "5C", "5S", waste=waste, stock=stock, seen=True, variant="rainfall", turnovers=turnovers)


@pytest.mark.parametrize(
    ("position", "text", "answer"),
    [
        (rainfall("8H 2C", "", 2), "next", "Turned the waste over and drew 8♥. 1 turnover left."),
        (rainfall("3C 2C", "", 2), "next", "A whole cycle of the stock brings up no card that can be played."),
        (
            rainfall("8H 2C", "3C 6C", 1),
            "next",
            "Drew twice to 6♣. The stock has run out, and the next draw starts the last pass.",
        ),
        (
            rainfall("8H 2C", "", 1),
            "next",
            "Turned the waste over and drew 8♥. This is the last pass, with 1 card left to draw.",
        ),
        (rainfall("8H 2C", "3C", 0), "next", "The last pass brings up no card that can be played."),
        (rainfall("8H 2C", "3C", 0), "draw", "Drew 3♣. The last pass is over."),
        (rainfall("8H 2C", "3C", 0), "s 8h t1", "8♥ never comes to the top of the waste as it lies."),
        (rainfall("8H 2C", "3C", 1), "draw x5", "Only 4 draws are left in this game."),
        (
            rainfall("8H 2C", "3C", 1),
            "8♥ in 2 draws → t1 (last pass)",
            "Turned the waste over and drew twice to 8♥, w 8♥ → t1. This is the last pass, with 2 cards left to draw.",
        ),
        (
            rainfall("8H", "3C", 2),
            "look through the stock",
            "Looking would spend a pass in Rainfall. `/draw` and `/next` turn cards up.",
        ),
    ],
)
def test_limited_passes(position, text, answer):
    assert said(position, text) == answer


@pytest.mark.parametrize(
    "text", ["draw again", "Draw again!", "draw once more", "draw another card", "draw a card", "draw one", "d again"]
)
def test_ways_to_ask_for_one_more_draw(text):
    assert parse(text).steps == (Draws(1),)


def test_other_verbs_may_be_said_again_too():
    assert parse("next again please").steps == (Shortcut.NEXT,)
    assert parse("undo again") == parse("undo")
    assert parse("draw twice").steps == (Draws(2),)


@pytest.mark.parametrize("text", ["draw 201", "draw 5000", "d 999", "w t1, draw 5000 cards"])
def test_more_draws_than_a_line_holds_are_refused_with_the_limit(text):
    with pytest.raises(Unreadable, match="up to 200 steps"):
        parse(text)


def test_every_reading_of_a_bare_number_can_be_played():
    with pytest.raises(Ambiguous) as question:
        parse("draw 200")
    assert [parse(reading).steps for reading in question.value.readings] == [(Draws(1),), (Draws(200),)]


@pytest.mark.parametrize("text", ["new FreeCell", "new free cell", "rules spider", "play Spider", "daily pyramid"])
def test_another_solitaire_is_answered_with_the_games_that_there_are(text):
    with pytest.raises(Unreadable, match=r"I don't play “[\w ]+”. My games are Canfield"):
        parse(text)
