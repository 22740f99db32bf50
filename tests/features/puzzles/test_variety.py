"""A newcomer's first puzzles, the goals and themes in turn, and the puzzles of other games."""

import json
import re

import pytest

from bot.engine.cards import CARD_BY_CODE
from bot.engine.variants import CANFIELD, KLONDIKE
from bot.notation.verbs import PUZZLE_THEMES, VERBS
from bot.puzzles.supply import KINDS, in_turn
from tests.rigs.puzzling import facts, miss, past_the_starters, puzzle_on, solve, solve_by_buttons
from tests.rigs.world import labels_of


@pytest.mark.parametrize("asked", ["puzzle", "puzzle reserve", "puzzle klondike"])
async def test_a_newcomers_first_puzzles_are_short_and_small_and_explain_a_runs_label(player, asked):
    screen, lengths = await player.say(asked), []
    for _ in range(3):
        view, labels = screen.board.view, " ".join(labels_of(screen))
        assert view.variant.cards - view.home <= 18
        assert len(screen.board.moves) <= 5
        explained = re.search(r"\*\*(\S+ \+\d)\*\* means", screen.text)
        assert (explained[1] in labels) if explained else "+" not in labels
        lengths.append(facts(screen)["limit"])
        screen = await player.press(await solve_by_buttons(player, screen), "Next puzzle")
    assert (lengths, bool(explained)) == ([1, 2, 2], True)
    assert (await puzzle_on(player, screen)).rating > 1_100


async def test_goals_and_themes_come_in_turn(player):
    await past_the_starters(player)
    puzzles = []
    for number in range(11):
        puzzles.append(await puzzle_on(player, screen := await player.say("puzzle")))
        await (solve(player, screen) if number % 3 else player.say("resign"))
    assert len({puzzle.goal for puzzle in puzzles}) >= 4
    assert len({theme for puzzle in puzzles for theme in puzzle.themes}) >= 4
    assert "means" not in screen.text


def test_a_round_of_turns_has_every_goal_every_theme_and_quadruple():
    turns = [in_turn(CANFIELD, number, 1_600, (), other_games=True) for number in range(11)]
    assert {wish.tag for wish in turns} >= {*PUZZLE_THEMES, "home", "clear", "win", "only-move"}
    assert [wish.variant.id for wish in turns].count("quadruple") == 1


def test_every_kind_can_be_asked_for():
    assert set(VERBS["puzzle"].options[0].choices) == {*KINDS, "daily", "sprint", "mistakes"}


@pytest.mark.parametrize(
    ("asked", "goal", "task"),
    [
        ("home", "home", "home in"),
        ("clear", "clear", "Clear the reserve"),
        ("only move", "only-move", "keeps the win"),
        ("face down", "face-down", "a face-down card"),
    ],
)
async def test_each_goal_is_missed_shown_and_solved_by_buttons(player, asked, goal, task):
    screen = await player.say(f"puzzle {asked}")
    assert (facts(screen)["goal"], task in screen.text) == (goal, True)
    assert facts(await miss(player, screen))["state"] == "missed"
    shown = await player.say("Show me")
    assert "The solution" in shown.text
    solved = await solve_by_buttons(player, await player.press(shown, "Try again"))
    assert facts(solved)["state"] == "solved"
    if goal == "home":
        assert facts(screen)["card"] in [card.code for card in solved.board.view.foundation_tops()]
        assert str(CARD_BY_CODE[facts(screen)["card"]]) in screen.text


async def test_a_klondike_player_gets_klondike_puzzles_until_asking_for_canfield(player):
    screen = await player.say("new klondike", "puzzle")
    assert screen.board.view.variant is KLONDIKE
    assert facts(await player.say("puzzle solitaire")) == facts(screen)
    following = await player.press(await solve(player, screen), "Next puzzle")
    assert following.board.view.variant is KLONDIKE
    await solve(player, following)
    assert facts(await player.say("puzzle canfield"))["variant"] == "canfield"


async def test_a_klondike_puzzle_names_no_reserve_and_no_face_down_card(player):
    await player.say("new klondike")
    await past_the_starters(player)
    for kind in ("klondike", "home", "face-down", "threes"):
        asked = await player.say(f"puzzle {kind}")
        table = (await puzzle_on(player, asked)).table
        told = json.dumps(facts(asked)["table"]["tableau"]) + await player.read(asked.reopen)
        told += " ".join([*labels_of(asked), (await player.say("Show me")).text])
        assert table.variant is KLONDIKE
        assert not re.search("reserve|base", told, re.IGNORECASE)
        assert not [card for pile in table.face_down for card in pile if f'"{card.code}"' in told]
        assert not [card for pile in table.face_down for card in pile if str(card) in asked.text]


async def test_a_quadruple_puzzles_whole_stock_is_in_its_picture(player):
    screen = await player.say("puzzle quad")
    assert screen.board.view.variant.decks == 4
    assert "Whole stock" not in labels_of(screen)
    assert facts(await solve_by_buttons(player, screen))["state"] == "solved"
