"""Evens out the ways that people and phone keyboards write the same thing."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Iterable

from bot.text.messages import Message, msg, msg_as

LONGEST_QUOTE = 40
_MOST_PIECES = 250  # a command and the largest deck
_LONGEST_TIDIED = 6000  # beyond any deck, but one character can normalise to 18

_SUIT_LETTERS = dict(zip("♣♦♥♠", "cdhs", strict=True))
_LOOKALIKES = str.maketrans(
    dict(zip("♧♢♡❤♤", "♣♦♥♥♠", strict=True))
    | dict.fromkeys("‐‑‒–—―−⁃﹘ー", "-")
    | dict.fromkeys("→⇒➡➔➜⟶⮕", ">")
    | dict.fromkeys("`\"'‘’“”„«»¡¿", " ")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\ufe0e\ufe0f", "")
    | {"×": "x", "。": ".", "、": ","}
)
_RANK_WORDS = {"ace": "a", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"} | {
    "eight": "8", "nine": "9", "ten": "t", "10": "t", "jack": "j", "queen": "q", "king": "k"
}  # fmt: skip
_RANK = "|".join((*_RANK_WORDS, "[2-9atjqk]"))
_SUIT_WORD = "club|diamond|heart|spade"
_EMOJI_NAME = re.compile(rf":({_SUIT_WORD})s:")
_SPELLED_CARD = re.compile(rf"\b({_RANK}) *(?:of +)?({_SUIT_WORD})s?\b")
_SPELLED_SUIT_FIRST = re.compile(rf"\b({_SUIT_WORD})s? *({_RANK})\b")
# A sign belongs to the rank that it touches. The 2 of `t2` is no rank, and nor is its t.
_SIGNED_CARD = re.compile(
    r"""(?<!t)(?P<before>10|[2-9])(?P<sign>[♣♦♥♠])
    | (?P<letter>[atjqk])(?P<letter_sign>[♣♦♥♠])
    | \b(?P<apart>10|[2-9atjqk])[ ](?P<apart_sign>[♣♦♥♠])(?!10|[2-9]|[atjqk](?![a-z0-9]))
    | (?P<first_sign>[♣♦♥♠])[ ]?(?P<after>10|[2-9]|[atjqk](?![a-z0-9]))""",
    re.VERBOSE,
)
_LETTER_FIRST = re.compile(r"\b([cdhs])(10|[2-9atjqk])\b")
_APART = re.compile(r"\b(10|[2-9atjqk]) ([cdhs])\b")
_APART_SUIT_FIRST = re.compile(r"\b([cdhs]) (10|[2-9atjqk])\b")
# Each could start a mention, a link or markdown, so a quotation shows a sign that only looks like it.
_DISARMED = str.maketrans("@<*_~|`\\[]#", "＠＜＊＿～｜｀＼［］＃")
_INSIDE_A_WORD = re.compile(r"(?<=\S)[.:/](?=\S)")
_DISARMED_INSIDE = {".": "\N{ONE DOT LEADER}", ":": "\N{RATIO}", "/": "\N{DIVISION SLASH}"}

CARD_WORDS = (*_RANK_WORDS, "of", "clubs", "diamonds", "hearts", "spades")


def tidy(text: str) -> str:
    """Lower case, plain characters and single spaces, with cards written like `7h`. Keeps line breaks.

    >>> tidy("♥10 → T1"), tidy("7 of Hearts")
    ('10h > t1', '7h')
    """
    text = unicodedata.normalize("NFKC", text)[:_LONGEST_TIDIED].lower()
    text = _EMOJI_NAME.sub(r" \1 ", text).translate(_LOOKALIKES)
    if not text.isascii():
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = _SIGNED_CARD.sub(_lettered, re.sub(r"[^\S\n]+", " ", text))
    text = _SPELLED_CARD.sub(lambda card: _short_card(card[1], card[2]), text)
    text = _SPELLED_SUIT_FIRST.sub(lambda card: _short_card(card[2], card[1]), text)
    return re.sub(" +", " ", text).strip()


def short_tens(text: str) -> str:
    """`10h` as `th`. Apart from `tidy`, which must leave the letters of a deal code alone."""
    return re.sub(r"(?<![0-9t])10([cdhs])", r"t\1", text)


def rank_first(text: str) -> str:
    """`h10` as `10h`. Apart from `tidy` for the same reason."""
    return _LETTER_FIRST.sub(r"\2\1", text)


def closed_up(text: str) -> str:
    """`q d` and `d q` as `qd`. Steps need a comma between them, so `a d` is a card too."""
    return _APART_SUIT_FIRST.sub(r"\2\1", _APART.sub(r"\1\2", text))


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def _lettered(card: re.Match[str]) -> str:
    rank, sign = sorted(filter(None, card.groups()), key=_SUIT_LETTERS.__contains__)
    return f" {rank}{_SUIT_LETTERS[sign]} "


def _short_card(rank: str, suit: str) -> str:
    return _RANK_WORDS.get(rank, rank) + suit[0]


def quote(typed: str) -> Message:
    """A player's words as they typed them, but unable to act as a mention, link or markdown anywhere."""
    # What can't be seen may be the very fault, so it leaves a mark.
    plain = "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in " ".join(typed.split()))
    shown = _INSIDE_A_WORD.sub(lambda sign: _DISARMED_INSIDE[sign[0]], plain[:LONGEST_QUOTE]).translate(_DISARMED)
    if not shown:
        return msg_as("what was typed", "that")
    return msg("“{typed}”", typed=shown + ("…" if len(plain) > LONGEST_QUOTE else ""))


def as_typed(words: str, typed: str) -> str:
    """Some words of tidied text, as they stood in what was typed."""
    pieces = itertools.islice(re.finditer(r"[^\s,;:=]+", typed), _MOST_PIECES)
    found = [(word.strip(".!"), piece) for piece in pieces for word in tidy(piece[0]).split()]
    wanted, tidied = words.split(), [word for word, _ in found]
    for start in range(len(found) if wanted else 0):
        if tidied[start : start + len(wanted)] == wanted:
            return typed[found[start][1].start() : found[start + len(wanted) - 1][1].end()]
    part_of_one = re.search(re.escape(words), typed, re.IGNORECASE)
    return part_of_one[0] if part_of_one else words


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:24], list(known), n=1, cutoff=0.66)), None)
