"""Puts the move language into plain words, because the page labels no pile and nobody types there.

The move language is the same in every language, so this works on translated text.
"""

import re

from bot.text.messages import msg, msg_as, translate
from bot.web.words import TABLEAU_PILE

_TYPED_NAMES = re.compile(r" \(`[rwfs]`\)| \(`t1`[^()]*\)")  # as in "Reserve (`r`)"
_SOURCE = re.compile(r"\b(?:[rwf]|t[1-9]) ((?:10|[2-9AJQK])[♣♦♥♠])(?: \+[0-9]+)?(?= →)")  # as in "t3 7♠ +1 → t1"
_TARGET = re.compile(r"→ t([1-9])\b")
_PILE = re.compile(r"(`[^`]*`)|(^|[.!?] |\n)?\bt([1-9])\b")  # text in backticks is a command, and must stay as it is


def in_plain_words(text: str, locale: str) -> str:
    """For example, "t3 7♠ +1 → t1" becomes "7♠ to pile 1"."""

    def pile(found: re.Match[str]) -> str:
        command, sentence_start, number = found.groups()
        if command:
            return command
        name = translate(TABLEAU_PILE, locale).format(number=number)
        return name if sentence_start is None else sentence_start + name[:1].upper() + name[1:]

    text = _SOURCE.sub(r"\1", _TYPED_NAMES.sub("", text))
    if "→" in text:
        # Translators: this and "to its foundation" follow a card, as in "7♠ to pile 1".
        text = _TARGET.sub(lambda found: translate(msg("to pile {number}", number=found[1]), locale), text)
        home = translate(msg_as("target", "home"), locale)
        text = text.replace(f"→ {home}", translate(msg("to its foundation"), locale))
    return _PILE.sub(pile, text)
