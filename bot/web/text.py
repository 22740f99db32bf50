"""A message as spans of plain text with a style each, so that the page never reads markup."""

import re

from bot.text.messages import translate
from bot.text.tokens import Moment, Token
from bot.web.cards import Json

_MARKER = "\x00"  # stands in for a token while the markup around it is read
_PIECES = re.compile(rf"(`[^`{_MARKER}]*`|\*\*|{_MARKER}[0-9]+{_MARKER})")


def spans_of(text: str, locale: str) -> list[Json]:
    tokens: dict[str, Token] = {}

    def set_aside(token: Token) -> str:
        tokens[marker := f"{_MARKER}{len(tokens)}{_MARKER}"] = token
        return marker

    spans: list[Json] = []
    bold = False
    for index, piece in enumerate(_PIECES.split(translate(text, locale, set_aside))):
        if piece == "**":
            bold = not bold
        elif piece in tokens:
            spans.append(_span_of(tokens[piece]))
        elif index % 2:
            spans.append({"text": piece[1:-1], "style": "code"})
        elif piece:
            spans.append({"text": piece, "style": "bold"} if bold else {"text": piece})
    return spans


def _span_of(token: Token) -> Json:
    if isinstance(token, Moment):
        return {"text": str(token), "style": token.style, "time": token.milliseconds}
    return {"text": " ".join(str(token).split()), "style": "name"}
