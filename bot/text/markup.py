"""The one reader of a message's markup, which is `**bold**` and text between backticks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.text.messages import translate
from bot.text.placeholders import Token

_MARKER = "\x00"  # surrounds the number that stands in for a token, so that a player's name is never read as markup
_PIECES = re.compile(rf"(`[^`{_MARKER}]*`|\*\*|{_MARKER}[0-9]+{_MARKER})")


class Span(NamedTuple):
    text: str
    bold: bool = False
    code: bool = False
    token: Token | None = None


def read_markup(text: str, locale: str, reword: Callable[[str], str] = str) -> list[Span]:
    """Translates a message, and splits it wherever its style changes. `reword` sees all of the text but its tokens.

    >>> [(span.text, span.bold, span.code) for span in read_markup("**Won!** Try `new`", "en")]
    [('Won!', True, False), (' Try ', False, False), ('new', False, True)]
    """
    tokens: dict[str, Token] = {}

    def set_aside(token: Token) -> str:
        tokens[marker := f"{_MARKER}{len(tokens)}{_MARKER}"] = token
        return marker

    spans: list[Span] = []
    bold = False
    for index, piece in enumerate(_PIECES.split(reword(translate(text, locale, set_aside)))):
        if piece == "**":
            bold = not bold
        elif piece in tokens:
            spans.append(Span(str(tokens[piece]), bold, token=tokens[piece]))
        elif index % 2:
            spans.append(Span(piece[1:-1], bold, code=True))
        elif piece:
            spans.append(Span(piece, bold))
    return spans


def without_bold(text: str, locale: str) -> str:
    """A message as JSON gives it. The backticks stay, because they show what can be typed.

    >>> without_bold("**Won!** Try `new`", "en")
    'Won! Try `new`'
    """
    return "".join(f"`{span.text}`" if span.code else span.text for span in read_markup(text, locale))
