"""Reads a deal as people type it: a code, or a whole deck."""

import re

from bot.engine.cards import CARD_BY_CODE, Cards
from bot.engine.deals import ALPHABET, SEED_LENGTH, Deal, check_character
from bot.engine.errors import NearMiss, Unreadable
from bot.engine.table import check_deck
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.notation.options import did_you_mean, misfit
from bot.notation.spelling import as_typed, nearest, quote, rank_first, short_tens, tidy
from bot.notation.verbs import VERBS
from bot.text.messages import capitalised, joined, msg

CODE_LENGTH = SEED_LENGTH + 2
_LONGEST_CODE_ATTEMPT = 2 * CODE_LENGTH
_MISREAD_LETTERS = str.maketrans("OIL", "011")


def read_deal(text: str, variant: Variant | None = None, typed: str = "") -> Deal:
    """Without a variant, a code names its own and a deck goes by its size. `typed` is the line that held `text`."""
    words = re.findall(r"[^\s,;.\[\]-]+", tidy(text))
    if len("".join(words)) <= _LONGEST_CODE_ATTEMPT and not _all_cards(words):
        return _read_code("".join(words), as_typed(text, typed), variant)
    deck = _read_deck(words, f"{typed} {text}")
    variant = variant or next((known for known in VARIANTS.values() if known.cards == len(deck)), DEFAULT_VARIANT)
    check_deck(variant, deck)
    return Deal(variant, deck)


def _all_cards(words: list[str]) -> bool:
    return bool(words) and all(_code_of(word) in CARD_BY_CODE for word in words)


def _code_of(word: str) -> str:
    return short_tens(rank_first(word)).upper()


def _read_deck(words: list[str], typed: str) -> Cards:
    for place, word in enumerate(words, 1):
        if _code_of(word) not in CARD_BY_CODE:
            raise Unreadable(
                msg(
                    "Card {place} of the deck, {typed}, isn't a card. Write them like `AS TD 9H`.",
                    place=place,
                    typed=quote(as_typed(word, typed)),
                )
            )
    return tuple(CARD_BY_CODE[_code_of(word)] for word in words)


def _read_code(letters: str, typed: str, variant: Variant | None) -> Deal:
    code = letters.upper().translate(_MISREAD_LETTERS)
    if letters.isalpha() and letters.isascii() and len(code) != CODE_LENGTH:
        if guess := nearest(letters, [choice for option in VERBS["new"].options for choice in option.choices]):
            mended = " ".join(["new", *([variant.id] if variant and guess not in VARIANTS else []), guess])
            unread = msg("I can't read {typed}.", typed=quote(typed))
            raise NearMiss(joined([unread, did_you_mean(mended)]), mended)
        raise Unreadable(
            joined([misfit(VERBS["new"], VERBS["new"].options, typed), msg("A deal code has 12 characters.")])
        )
    if len(code) != CODE_LENGTH:
        raise Unreadable(
            capitalised(msg("{typed} isn't a deal code: those have 12 letters and digits.", typed=quote(typed)))
        )
    named = next((known for known in VARIANTS.values() if known.code_letter == code[0]), None)
    if not named or not set(code) <= set(ALPHABET) or check_character(code[:-1]) != code[-1]:
        raise Unreadable(
            msg("The deal code {typed} has a wrong character. Check it and try again.", typed=quote(typed))
        )
    if variant and variant.decks != named.decks:
        raise Unreadable(
            msg(
                "That code is for {game}, and {other} uses another number of decks.",
                game=named.name,
                other=variant.name,
            )
        )
    return Deal.from_seed(variant or named, code[1:-1])
