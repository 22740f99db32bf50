"""Each catalogue against the source."""

import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.text.catalogues import ENGLISH, LANGUAGES, LOCALES
from bot.text.messages import msg, numeral, plural, translate
from tests.rigs.wire import ROOT

TRANSLATED = [locale for locale in LANGUAGES if locale != ENGLISH]
KEYWORDS = {"msg": None, "msg_as": ((1, "c"), 2), "plural": (1, 2)}


@cache
def in_the_source():
    return {(context, words) for _, _, words, _, context in extract_from_dir(ROOT / "bot", keywords=KEYWORDS)}


@cache
def entries(locale):
    with (LOCALES / locale.replace("-", "_") / "LC_MESSAGES" / "messages.po").open("rb") as file:
        return [entry for entry in read_po(file) if entry.id]


def forms(words):
    return words if isinstance(words, tuple) else (words,)


def must_be_kept(words):
    """Placeholders with their formats, what a player is told to type, and the marks of bold text."""
    placeholders = {(name, spec) for _, name, spec, _ in Formatter().parse(words) if name is not None}
    return placeholders, Counter(re.findall(r"`[^`]*`|\*\*", words))


def test_every_catalogue_is_a_listed_language():
    assert sorted(folder.name.replace("_", "-") for folder in LOCALES.iterdir()) == sorted(TRANSLATED)


@pytest.mark.parametrize("locale", TRANSLATED)
def test_nothing_is_missing_or_left_over(locale):
    """If this fails, run `make messages` and fill in the gaps."""
    done = {(entry.context, entry.id) for entry in entries(locale) if all(forms(entry.string)) and not entry.fuzzy}
    assert done == in_the_source()


@pytest.mark.parametrize("locale", TRANSLATED)
def test_placeholders_and_commands_are_kept(locale):
    wrong = [
        translation
        for entry in entries(locale)
        for translation in forms(entry.string)
        if translation and must_be_kept(translation) != must_be_kept(forms(entry.id)[-1])
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en", "0 moves, 1 move, 2 moves, 11 moves, 21 moves, 1,204 moves"),
        ("es", "0 jugadas, 1 jugada, 2 jugadas, 11 jugadas, 21 jugadas, 1.204 jugadas"),
        ("pt-BR", "0 jogadas, 1 jogada, 2 jogadas, 11 jogadas, 21 jogadas, 1.204 jogadas"),
        ("fr", "0 coup, 1 coup, 2 coups, 11 coups, 21 coups, 1\N{NO-BREAK SPACE}204 coups"),
        ("de", "0 Züge, 1 Zug, 2 Züge, 11 Züge, 21 Züge, 1.204 Züge"),
        ("ru", "0 ходов, 1 ход, 2 хода, 11 ходов, 21 ход, 1\N{NO-BREAK SPACE}204 хода"),
    ],
)
def test_plurals_and_numbers(locale, expected):
    counts = (plural("{count:,} move", "{count:,} moves", count) for count in (0, 1, 2, 11, 21, 1204))
    assert ", ".join(translate(each, locale) for each in counts) == expected


def test_a_message_without_a_translation_stays_english_and_values_stay_text():
    assert translate(msg("Unheard of: {name}", name="{0} %s"), "de") == "Unheard of: {0} %s"


def test_a_number_alone_follows_the_language():
    assert [translate(numeral(1234.5, ",.1f"), locale) for locale in ("en", "de")] == ["1,234.5", "1.234,5"]
