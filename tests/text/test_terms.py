"""Each language has one word for each of the game's terms, and fixed buttons that fit a phone."""

import io
import re

import pymupdf_fonts
import pytest
from PIL import ImageFont

from bot.play.display.phrases import BACK_TO_GAME
from bot.play.screens import Role
from bot.text.catalogues import LANGUAGES
from bot.text.messages import msg, msg_as, translate
from tests.rigs.world import screen_of
from tests.samples import table
from tests.text.test_catalogues import TRANSLATED, entries, forms

# The stem of each term, in the order of TRANSLATED.
STEMS = {
    "base": ("base", "base", "base", "basis", "баз"),
    "stock": ("mazo", "monte", "pioche", "talon", "колод"),
    "waste": ("descarte", "descarte", "défausse", "ablage", "сброс"),
    "reserve": ("reserva", "reserva", "réserve", "reserve", "резерв"),
    "foundations?": ("fundaci", "fundaç", "fondation", "ziel", "дом"),
    "coach": ("coach", "guia", "coach", "coach", "коуч"),
    "hints?": ("pista", "dica", "indice", "tipp", "подсказ"),
    "reviews?": ("an[aá]li", "an[aá]li", "analys", "analys", "разб|разобр"),
    "league": ("liga", "liga", "ligue", "liga", "лиг"),
    "lesson": ("lección", "lição", "leçon", "lektion", "урок"),
    "puzzles?": ("problema", "problema", "problème", "rätsel", "задач"),
    "par": ("par", "par", "par", "par", "норм"),
    "streak": ("racha", "sequência", "série", "serie", "сери"),
    "accuracy": ("precisi", "precis", "précision", "genauigkeit", "точност"),
}
PHONE, PADDING, GAP, TYPE_SIZE = 340, 12, 8, 14  # pixels, as in the demo


def prose(words):
    return re.sub(r"`[^`]*`|\{[^}]*\}|/\w+", "", words).lower()


@pytest.mark.parametrize("locale", TRANSLATED)
def test_a_term_is_always_put_the_same_way(locale):
    strays = [
        (term, translation)
        for term, stems in STEMS.items()
        for entry in entries(locale)
        if entry.context != "typed" and re.search(rf"\b{term}\b", prose(forms(entry.id)[-1]))
        for translation in forms(entry.string)
        if translation and not re.search(stems[TRANSLATED.index(locale)], prose(translation))
    ]
    assert strays == []


def width_of_row(labels, locale):
    font = ImageFont.truetype(io.BytesIO(pymupdf_fonts.myfont("notos")), TYPE_SIZE)
    return sum(font.getlength(translate(label, locale)) + 2 * PADDING + GAP for label in labels) - GAP


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_fixed_buttons_fit_on_one_row_of_a_phone(locale):
    for position in (table("9C", reserve="2D"), table("KC", home="QC KD KH KS", seen=True)):
        tools = [each for each in screen_of(position).actions if getattr(each, "role", None) is Role.TOOL]
        assert width_of_row([tool.label for tool in tools], locale) <= PHONE
    assert "finish" in [tool.command for tool in tools]
    under_a_puzzle = [msg("Show me"), msg_as("button", "Share"), BACK_TO_GAME.label]
    assert width_of_row(under_a_puzzle, locale) <= PHONE
