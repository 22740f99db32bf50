"""A message as spans of plain text with a style each, so that the page never reads markup."""

import re

from bot.notation.verbs import VERBS
from bot.text.messages import joined, msg, translate
from bot.text.tokens import Moment, Token
from bot.web.cards import Json
from bot.web.words import BUTTONS

# Boards, set-up, a player's data, and whatever posts for others to see.
_CHAT_ONLY = re.compile(r"(leaderboard|board|setup|configure|mydata|race|share|try|touch|puzzling share|racing join)\b")
_MARKER = "\x00"  # stands in for a token while the markup around it is read
_PIECES = re.compile(rf"(`[^`{_MARKER}]*`|\*\*|{_MARKER}[0-9]+{_MARKER})")


def stays_in_chat(command: str) -> bool:
    return bool(_CHAT_ONLY.match(command))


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
            spans.append(_code_span(piece[1:-1], locale))
        elif piece:
            spans.append({"text": piece, "style": "bold"} if bold else {"text": piece})
    return spans


def _span_of(token: Token) -> Json:
    if isinstance(token, Moment):
        return {"text": str(token), "style": token.style, "time": token.milliseconds}
    return {"text": " ".join(str(token).split()), "style": "name"}


def _code_span(code: str, locale: str) -> Json:
    """Nothing can be typed here, so a slash command that a message names becomes a button in its sentence."""
    command = code.removeprefix("/")
    verb = VERBS.get(command.partition(" ")[0])
    if not verb or command == code:
        return {"text": code, "style": "code"}
    if stays_in_chat(command):
        return {"text": translate(msg("{command} in chat", command=code), locale)}
    times = command.partition("times:")[2]
    label = joined([BUTTONS.get(verb.name, verb.summary), times and f"×{times}"])
    return {"text": translate(label, locale), "command": command}
