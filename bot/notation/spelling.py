"""Evens out the ways that people and phone keyboards write the same thing."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from bot.text.messages import Message, msg, msg_as

_SUIT_SIGNS = {"c": "♣♧", "d": "♦♢", "h": "♥♡❤", "s": "♠♤"}
_LOOKALIKES = str.maketrans(
    {sign: f" {letter}§" for letter, signs in _SUIT_SIGNS.items() for sign in signs}
    | dict.fromkeys("‐‑‒–—―−⁃﹘ー", "-")
    | dict.fromkeys("→⇒➡➔➜⟶⮕", ">")
    | dict.fromkeys("`\"'‘’“”", " ")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\ufe0e\ufe0f", "")
    | {"×": "x", "。": ".", "、": ","}
)
_RANK_WORDS = {"ace": "a", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"} | {
    "eight": "8", "nine": "9", "ten": "t", "10": "t", "jack": "j", "queen": "q", "king": "k"
}  # fmt: skip
_RANK = "|".join((*_RANK_WORDS, "[2-9atjqk]"))
_SPELLED_CARD = re.compile(rf"\b({_RANK}) *(?:of +)?(?=[cdhs])(?:club|diamond|heart|spade)s?\b")
_SUIT_SIGN = re.compile(r" *([cdhs])§")

CARD_WORDS = (*_RANK_WORDS, "of", "clubs", "diamonds", "hearts", "spades")


def tidy(text: str) -> str:
    """Lower case, plain characters and single spaces, with cards written like `7h`. Keeps line breaks."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_LOOKALIKES)
    if not text.isascii():
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = _SUIT_SIGN.sub(r"\1 ", re.sub(r"[^\S\n]+", " ", text))
    text = _SPELLED_CARD.sub(_short_card, text)
    return re.sub(" +", " ", text).strip()


def short_tens(text: str) -> str:
    """`10h` as `th`. Apart from `tidy`, which must leave the letters of a deal code alone."""
    return re.sub(r"(?<![0-9t])10([cdhs])", r"t\1", text)


def _short_card(match: re.Match[str]) -> str:
    suit = re.findall("club|diamond|heart|spade", match[0])[0]
    return f"{_RANK_WORDS.get(match[1], match[1])}{suit[0]}"


def quote(typed: str) -> Message:
    """A player's words, cut down to what can't act as a mention, link or markdown anywhere."""
    plain = " ".join("".join(letter if letter.isalnum() else " " for letter in typed).split())
    shown = plain[:24] + ("…" if len(plain) > 24 else "")
    return msg("“{typed}”", typed=shown) if plain else msg_as("what was typed", "that")


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:24], list(known), n=1, cutoff=0.66)), None)
