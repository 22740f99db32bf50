import pytest

from bot.coach.reasons import why
from bot.coach.themes import Theme, themes_of
from bot.engine.history import read_line
from tests.samples import table


def seen(*piles, **rest):
    return table(*piles, seen=True, **rest)


@pytest.mark.parametrize(
    ("start", "line", "themes"),
    [
        (seen("9C", "2C", "2S", "KD", reserve="8H"), "move r t1", []),
        (seen("9C", "8H", "2S", "KD", reserve="5H"), "move t2 t1 1", [Theme.SPACE]),
        (seen("9C", "2D", "2S", "KD", reserve="7S", home="8H"), "move f 8H t1, move r t1", [Theme.TAKE_BACK]),
        (seen("9C", "2D", "2S", "KD", reserve="8H", home="8C"), "move r t1", [Theme.HOLD]),
        (
            seen("TD 9C 8H", "9S", "2S", "KD", reserve="TC", home="8C"),
            "move t1 t2 1, move t1 f, move r f",
            [Theme.SPLIT],
        ),
        (
            seen("9C", "2D", "2S", "KD", reserve="7S", stock="JC 8H AH"),
            "draw, move w f, move w t1, move r t1",
            [Theme.THREES],
        ),
        (
            seen("TD 9C", "TH 9S", "2S", "KD", reserve="TC", waste="8H", stock="JC JS 8C", home="7C"),
            "move w t2, draw, move w f, move t1 f, move r f",
            [Theme.TWIN],
        ),
        (seen("TD 9C", "TH 9S", "2S", "KD", reserve="7C", waste="8H"), "move w t2, move r t2", []),
    ],
)
def test_a_line_is_named_by_what_it_needs(start, line, themes):
    start.play_all(read_line(line))
    assert list(themes_of(start.view(), read_line(line))) == themes


def test_a_reason_explains_a_card_that_is_taken_only_to_shift_the_threes():
    start = seen("9C", "QD", "5S", "KD", reserve="8H", stock="3C JS AH 3S")
    theme, words = why(start.view(), read_line("draw, move w f, move r t1"))
    assert theme is Theme.THREES
    assert words.startswith("A♥ is taken only to shift the threes: it leaves J♠ within reach for later.")
