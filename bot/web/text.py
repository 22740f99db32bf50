"""A message as spans of plain text with a style each, so that the page never reads markup."""

from functools import partial

from bot.notation.verbs import VERBS
from bot.play.features import is_chat_only
from bot.text.markup import Span, read_markup
from bot.text.messages import joined, msg, translate
from bot.text.placeholders import Moment
from bot.web.cards import Json
from bot.web.notation import in_plain_words
from bot.web.words import BUTTONS


def spans_of(text: str, locale: str) -> list[Json]:
    return [_span_json(span, locale) for span in read_markup(text, locale, partial(in_plain_words, locale=locale))]


def _span_json(span: Span, locale: str) -> Json:
    if isinstance(span.token, Moment):
        return {"text": span.text, "style": span.token.style, "time": span.token.milliseconds}
    if span.token:
        return {"text": " ".join(span.text.split()), "style": "name"}
    if span.code:
        return _code_span(span.text, locale)
    return {"text": span.text, "style": "bold"} if span.bold else {"text": span.text}


def _code_span(code: str, locale: str) -> Json:
    """Nothing can be typed here, so a slash command that a message names becomes a button in its sentence."""
    command = code.removeprefix("/")
    verb = VERBS.get(command.partition(" ")[0])
    if not verb or command == code:
        return {"text": code, "style": "code"}
    if is_chat_only(command):
        return {"text": translate(msg("{command} in chat", command=code), locale)}
    times = command.partition("times:")[2]
    label = joined([BUTTONS.get(verb.name, verb.summary), times and f"×{times}"])
    return {"text": translate(label, locale), "command": command}
