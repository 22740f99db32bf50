"""The coach's reasons in each family of games. The plans are given, so that no test depends on the coach's tuning."""

import pytest

from bot.coach.judge import Judge
from bot.coach.reasons import why, why_it_wins
from bot.engine.deals import Deal
from bot.engine.history import read_line
from bot.engine.variants import KLONDIKE
from bot.search.position import seen_position
from tests.samples import table

NO_SPACE = ("2D", "2H", "2S", "2C")  # piles that take no card in these tests


def klondike(*piles, **rest):
    return table(*piles, variant="klondike", seen=True, **rest)


@pytest.mark.parametrize(
    ("start", "line", "words"),
    [
        (
            klondike("9C", "3C 4C 5C: 8H", "3S: 8D", *NO_SPACE),
            "move t2 t1 1",
            "9♣ takes 8♥, which turns up a card in t2. Open t2 before t3: it has 3 cards face down, against 1.",
        ),
        (
            klondike("9C", "3C 4C 5C: 8H", "3S: 8D", *NO_SPACE),
            "move t3 t1 1",
            "9♣ takes 8♦, which turns up a card in t3. "
            "Open t3 before t2: with only one card face down, it is nearer to being a space.",
        ),
        (
            klondike("9C", "8H", "3S: KD", *NO_SPACE),
            "move t2 t1 1, move t3 t2 1",
            "Playing 8♥ makes a space for K♦. K♦ moves to a space, which turns up a card in t3.",
        ),
        (
            klondike("", "9C", "3S: QH", *NO_SPACE, waste="KS", stock="4D 4H KD"),
            "move w t1, move t3 t1 1",
            "The space goes to K♠, since K♦ can't take Q♥. K♠ takes Q♥, which turns up a card in t3.",
        ),
        (
            klondike("", "9C", "KC: 8H", *NO_SPACE, waste="KS"),
            "move t3 t2 1",
            "Keep the space for now: K♠ could fill it, but K♣ is still face down and may need it. "
            "9♣ takes 8♥, which turns up a card in t3.",
        ),
        (
            klondike("5C", "9C", "4D: 8H", *NO_SPACE, home="4C"),
            "move t3 t2 1",
            "Don't send 5♣ home yet: 4♦ is still face down, and may need it. 9♣ takes 8♥, which turns up a card in t3.",
        ),
        (
            table("9C", "2D", "2S", reserve="4H 7S", stock="JC", variant="superior"),
            "move r t4",
            "The reserve's 7♠ goes into the space at t4. Other moves can wait.",
        ),
        (
            table("9C", *NO_SPACE[:3], reserve="JS", waste="8H", stock="JC", variant="rainbow"),
            "move w t1, draw",
            "Play 8♥ while it shows: the next draw will cover it, and there is no other pass.",
        ),
        (
            table("9C", *NO_SPACE[:3], reserve="JS", waste="8H", stock="8D", variant="rainfall"),
            "draw",
            "Leave 8♥ where it is for now. Playing it covers 9♣, which could take 8♦ instead. Draw on.",
        ),
        (
            table("9C", *NO_SPACE[:3], reserve="7S", waste="8H JC", variant="rainfall", seen=True, turnovers=1),
            "draw, move w t1, move r t1",
            "8♥ takes the reserve's 7♠. This plan turns the waste over for the last pass.",
        ),
    ],
)
def test_a_reason_speaks_the_language_of_its_game(start, line, words):
    start.play_all(read_line(line))
    assert why(start.view(), read_line(line)).words == words


def test_no_card_is_said_to_be_face_down_while_it_could_be_in_the_stock():
    start = table("5C", "9C", "4D: 8H", *NO_SPACE, home="4C", stock="JC", variant="klondike")
    assert "4♦" not in why(start.view(), read_line("move t3 t2 1")).words


def test_a_pile_with_a_face_down_card_is_opened_and_not_emptied():
    words = why_it_wins(klondike("9C", "3S: 8H", "5D", *NO_SPACE).view(), read_line("move t2 t1 1"))
    assert words == "The point is to turn up a card in t2, by finding a place for 8♥."


def test_a_trial_game_starts_from_the_cards_that_it_turned_up(hasty):
    start = seen_position(Deal.from_seed(KLONDIKE, "0000000001").table.play_all(read_line("draw x8")).view())
    trials = Judge(start).trials(start, 8)
    assert max(len(trial.steps) for trial in trials) > 10
    for position, steps, _ in trials:
        for before, step in zip(position.along(steps), steps, strict=False):
            assert step.card in [each.card for each in before.steps() if each.source == step.source]
