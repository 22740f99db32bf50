import pytest
from hypothesis import given, settings

from bot.api import Game, IllegalMove
from bot.engine.position import read_position, write_position
from tests.samples import reachable_tables, table

ENDING = "canfield A QCKDKHJS - KC/KS/-/- QS - seen"


@settings(max_examples=40)
@given(reachable_tables())
def test_every_reachable_table_reads_back(position):
    assert read_position(write_position(position)) == position


@pytest.mark.parametrize("text", [ENDING, ENDING.lower(), f" {ENDING.replace(' ', '  ')}\r\n"])
def test_the_fields_mean_what_the_docs_say(text):
    assert read_position(text) == table("KC", "KS", waste="QS", home="QC KD KH JS", seen=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0"),
        (ENDING.replace("canfield", "freecell"), "its variant"),
        (ENDING.replace(" A ", " A2 "), "base rank"),
        (ENDING.replace("seen", "yes"), "`seen` or `unseen`"),
        (ENDING.replace("seen", "unseen"), "has been seen"),
        (ENDING.replace("KS", "KX"), "'KX' isn't a card"),
        (ENDING.replace("KS", "KC"), "too many of K♣ and too few of K♠"),
        (ENDING.replace("/-/-", "/-"), "this has 3"),
        (ENDING.replace("/-/-", "/-!/-"), "taken back to t3"),
        ("canfield A QCKDKHJS QS KC/KS/-/- - - seen", "t3 is empty"),
        ("canfield A QCKDKHJS - KCQS/KS/-/- - - seen", "Q♠ can't lie on K♣"),
        ("canfield A QCKDJS AH2H3H4H5H6H7H8H9HTHJHQHKHQS KC/KS/-/- - - seen", "at most 13"),
    ],
)
def test_a_wrong_position_names_its_fault(text, cause):
    with pytest.raises(ValueError, match=cause):
        Game(position=text)


def test_a_game_from_a_position_undoes_no_further():
    game = Game("canfield", "CHZR-MHW4-F89D")
    game.play("draw, w t2")
    onward = Game(position=game.position)
    assert (onward.view, onward.deal, onward.moves) == (game.view, None, [])
    with pytest.raises(IllegalMove):
        onward.undo()
