"""Each language has one word for each of the game's terms."""

import re

import pytest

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
