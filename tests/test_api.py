import doctest
import re
import subprocess
import sys

import pytest

from bot.api import AmbiguousMove, Game, IllegalMove, Puzzle, UnreadableMove
from bot.search.native import COMPILED
from tests.rigs.wire import ROOT
from tests.samples import DEALS, GAMES, first_win

CODE = "CHZR-MHW4-F89D"


@pytest.mark.skipif(not COMPILED, reason="uncompiled, the searches import Cython")
def test_the_readmes_example_runs_on_the_standard_library_alone():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    command = [sys.executable, "-S", "-X", "utf8", "-c", example]  # -S leaves out every installed package
    assert subprocess.check_output(command, cwd=ROOT, encoding="utf-8").startswith("Canfield, base 5, 1 of 52 home")


def test_the_manuals_examples_are_true():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize("variant", ["canfield", "quadruple"])
def test_a_recorded_win_is_made_of_legal_moves(variant):
    game, line = Game(deal=first_win(variant)["deck"]), first_win(variant)["line"]
    for move in line:
        assert not game.won
        game.play(move)
    assert (game.variant, game.won, game.moves, game.legal_moves) == (variant, True, line, [])


def test_every_listed_move_plays_as_itself_and_a_copy_is_independent():
    game = Game("quadruple", next(each["deck"] for each in GAMES if each["variant"] == "quadruple"))
    for turn in range(30):
        for move in game.legal_moves:
            twin = game.copy()
            twin.play(move)
            assert twin.moves == [*game.moves, move]
        game.play(game.legal_moves[turn % len(game.legal_moves)])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("draw, t1 t3", IllegalMove),
        ("undo", IllegalMove),
        ("draw, blah", UnreadableMove),
        ("resign", UnreadableMove),
        ("", UnreadableMove),
        ("draw, draw 3", AmbiguousMove),
    ],
)
def test_a_refusal_changes_nothing(text, kind):
    game = Game(deal=CODE)
    with pytest.raises(IllegalMove) as refusal:
        game.play(text)
    assert (type(refusal.value), game.moves, game.seen) == (kind, [], [None] * 34)


def test_undo_and_redo_go_by_lines():
    game = Game(deal=CODE)
    for line in ("draw, w t2", "t3 f", "draw"):
        game.play(line)
    game.undo(2)
    assert game.moves == ["draw", "move w t2"]
    game.play("undo 9")
    assert game.moves == []
    game.redo()
    assert game.seen[:3] == ["9D", "6H", None]


@pytest.mark.parametrize(
    ("variant", "deal", "cause"), [("spider", None, "no variant"), ("double", CODE, "decks"), (None, "", "code")]
)
def test_a_wrong_variant_or_deal_is_named(variant, deal, cause):
    with pytest.raises(ValueError, match=cause):
        Game(variant, deal)


def test_a_random_game_can_be_dealt_again():
    game = Game("double")
    assert Game(game.variant, game.deal).view == game.view
    assert game.deal != Game("double").deal


def test_a_lost_deal_has_no_line():
    lost = [deal for deal in DEALS if (deal["variant"], deal["verdict"]) == ("canfield", "unwinnable")]
    solution = Game(deal=lost[0]["deck"]).solve()
    assert (solution.verdict, solution.line) == ("unwinnable", [])


def test_the_coach_keeps_to_its_plan_and_wins_an_ending():
    game = Game(deal=first_win("canfield")["deck"])
    for move in first_win("canfield")["line"]:
        if not game.view.reserve_count and None not in game.seen:
            break
        game.play(move)
    plan = game.coach().line
    for played, move in enumerate(plan):
        assert game.coach().line == plan[played:]
        game.play(move)
    assert game.won


def test_a_puzzle_is_missed_and_then_solved():
    assert "threes" in Puzzle("threes", rating=2000).themes
    puzzle = Puzzle(id="dc0ee823ed")
    with pytest.raises(IllegalMove):
        puzzle.play("t1 t1")
    assert puzzle.play("s 3h f").endswith("3 card moves away, and you have 2 left.")
    with pytest.raises(IllegalMove, match="missed"):
        puzzle.play("draw")
    again = Puzzle(id=puzzle.id)
    assert (again.play(", ".join(again.solution)), again.state) == ("Solved.", "solved")
    assert again.game.view.reserve_count == Puzzle(id=puzzle.id).game.view.reserve_count - 1
    with pytest.raises(ValueError, match="no goal or theme"):
        Puzzle("chess")
