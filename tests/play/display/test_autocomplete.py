import pytest
from hypothesis import given, settings

from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.play.display.autocomplete import suggest_moves
from tests.samples import reachable_tables, table


def values(position, typed):
    return [each.value for each in suggest_moves(position.view(), typed)]


POSITION = table("8C", "8S", "5C", "KH", reserve="2D 7H", home="4C 9S", waste="TS", stock="2S 2C QS")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["r t1", "r t2", "t3 f", "w f", "auto", "draw"]),
        ("r", ["r t1", "r t2"]),
        ("7♥ to 2", ["7♥ to 2", "r t2"]),
        ("move 3", ["move 3", "t3 f"]),
        ("10", ["w f"]),
        ("dr", ["draw"]),
        ("t1 t2", ["t1 t2"]),
        ("r t1", ["r t1"]),
        ("w f, r t", ["w f, r t1", "w f, r t2"]),
        ("w f,", ["w f,", "w f, r t1", "w f, r t2", "w f, t3 f", "w f, auto", "w f, draw"]),
        ("r t1, r", ["r t1, r"]),
        ("t1 t2, t3", ["t1 t2, t3"]),
        ("w f, " * 30, []),
    ],
)
def test_autocomplete_matches_what_is_typed_and_keeps_a_complete_command_first(typed, offered):
    assert values(POSITION, typed) == offered


@settings(max_examples=40)
@given(reachable_tables())
def test_a_suggestions_name_and_value_are_the_same_legal_command(position):
    suggestions = suggest_moves(position.view(), "")
    assert 0 < len(suggestions) <= 25
    for name, value in suggestions:
        assert perform(position, parse(name)).moves == perform(position, parse(value)).moves != []
        assert values(position, value)[0] == value
