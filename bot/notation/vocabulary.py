"""Puts the words that the bot shows, in any of its languages, into the move language. The catalogues supply them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from bot.engine.cards import ONE_DECK
from bot.engine.moves import Area
from bot.notation.commands import Shortcut
from bot.notation.describe import LAST_PASS, place, stock_label
from bot.notation.spelling import tidy, without_accents
from bot.text.catalogues import LANGUAGES
from bot.text.messages import Message, msg, msg_as, plural, translate

_SHOWN: Mapping[Message, str] = {
    place(Area.FOUNDATION): "home",
    msg_as("picture", "stock"): "stock",
    msg_as("picture", "waste"): "waste",
    msg_as("picture", "reserve"): "reserve",
    msg_as("picture", "foundations"): "foundations",
    msg_as("button", "Draw"): "draw",
    msg_as("button", "Next"): "next",
    msg_as("button", "Auto"): "auto",
    msg_as("button", "Finish"): "finish",
    msg_as("button", "Undo"): "undo",
    msg_as("button", "Redo"): "redo",
    msg_as("button", "Coach"): "coach",
    msg("a draw"): "draw",
    msg("Draw once"): "draw",
    msg("Look through the stock"): Shortcut.LOOK,
    # Translators: "typed" entries are never shown. Each lists what a player may type, with commas between.
    msg_as("typed", "draw"): "draw",
    msg_as("typed", "next"): "next",
    msg_as("typed", "finish"): "finish",
    msg_as("typed", "undo"): "undo",
    msg_as("typed", "coach"): "coach",
    msg_as("typed", "pile, column"): "pile",
    # Translators: what may stand between a card and where it goes. No single Latin letter.
    msg_as("typed", "to, on, onto, into"): "to",
} | {card.name: card.code.lower() for card in ONE_DECK}
_BEFORE_A_MOVE = (
    # Translators: the verbs that a move may begin with. Include the lesson's.
    msg_as("typed", "play, put, send, take"),
    msg("Play {step}", step=""),
    msg("One step: {step}", step=""),
    msg("Plan: {steps}", steps=""),
)
_ALONE = {
    msg_as("typed", "yes"): "yes",
    msg_as("typed", "no"): "no",
    msg_as("typed", "help"): "help",
}
_EVERY_PLURAL_FORM = (1, 2, 5)


class _Patterns(NamedTuple):
    lead_in: re.Pattern[str]
    last_pass: re.Pattern[str]
    draws_away: re.Pattern[str]
    draws: re.Pattern[str]
    phrase: re.Pattern[str]


def in_english(step: str) -> str:
    """A tidied step, with every word that has a meaning in the move language put as that language has it.

    >>> in_english("play waste onto column 2")
    'waste to pile 2'
    """
    patterns = _patterns()
    text = patterns.lead_in.sub("", patterns.last_pass.sub("", unaccented(step)))
    text = patterns.draws_away.sub(lambda found: f"in {_number_in(found)} draws", text)
    text = patterns.draws.sub(lambda found: f"{_number_in(found)} draws", text)
    return patterns.phrase.sub(lambda found: phrases()[unaccented(found[0]).replace("-", " ")], text)


def yes_no_or_help(word: str) -> str | None:
    """Which of them a tidied word is, in any language."""
    return _words_alone().get(unaccented(word))


@cache
def phrases() -> dict[str, str]:
    return {phrase.replace("-", " "): meaning for shown, meaning in _SHOWN.items() for phrase in wordings([shown])}


@cache
def _words_alone() -> dict[str, str]:
    return {word: verb for shown, verb in _ALONE.items() for word in wordings([shown])}


@cache
def _patterns() -> _Patterns:
    card = ONE_DECK[0]
    labels = wordings(stock_label(card, count, 0) for count in _EVERY_PLURAL_FORM)
    draws_away = {label.replace(card.code.lower(), "", 1).replace("> t1", "").strip() for label in labels}
    draws = wordings(plural("{count:,} draw", "{count:,} draws", count) for count in _EVERY_PLURAL_FORM)
    return _Patterns(
        lead_in=re.compile(rf"^(?:{_any_of(wordings(_BEFORE_A_MOVE))}) (?=.)".replace(r"\ :", " ?:")),
        last_pass=re.compile(rf" (?:{_any_of(wordings([LAST_PASS]))})$"),
        draws_away=re.compile(rf"(?<=[cdhs] )(?:{_with_any_number(draws_away)})(?!\w)"),
        draws=re.compile(rf"^(?:{_with_any_number(draws)})$"),
        phrase=re.compile(rf"(?<![^\W\d])(?:{_any_of(phrases())})(?![^\W\d])".replace(r"\ ", "[ -]")),
    )


def wordings(messages: Iterable[str]) -> set[str]:
    """Every way that the messages are written in any language, tidied and without accents."""
    translations = (translate(message, locale) for message in messages for locale in LANGUAGES)
    return {unaccented(tidy(wording)) for each in translations for wording in each.split(",")}


def unaccented(text: str) -> str:
    """As it is typed on a keyboard without accents."""
    return text if text.isascii() else without_accents(text).replace("œ", "oe")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _with_any_number(texts: Iterable[str]) -> str:
    return re.sub("[0-9]", "[0-9]+", _any_of({re.sub("[0-9]+", "0", wording) for wording in texts}))


def _number_in(found: re.Match[str]) -> str:
    return re.sub("[^0-9]", "", found[0])
