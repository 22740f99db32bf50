"""What a player reads, kept as a template and its values until the reader's language is known.

>>> took = plural("Took back {count:,} move.", "Took back {count:,} moves.", 1200)
>>> took, took.values
('Took back 1,200 moves.', {'count': 1200})
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from string import Formatter
from typing import NamedTuple

from bot.text.catalogues import ENGLISH, catalogue_for
from bot.text.placeholders import Token


class Template(NamedTuple):
    """A message's entry in the catalogues."""

    english: str
    plural: str = ""
    context: str = ""


class Message(str):
    """As a string it is the English. An f-string or `+` keeps only that, so messages are combined with `joined`."""

    template: Template | None = None
    values: Mapping[str, object] = {}
    parts: tuple[str, ...] = ()  # without a template: what is set side by side, with `separator` between
    separator: str = ""
    starts_sentence: bool = False
    has_tokens: bool = False  # here, or in a message inside this one
    is_narration: bool = False


def msg(english: str, /, **values: object) -> Message:
    """One whole sentence or label, with named placeholders. A value may itself be a message."""
    return _filled(Template(english), english, values)


def msg_as(context: str, english: str, /, **values: object) -> Message:
    """For words that translate differently by use: `Draw` on a button is a verb."""
    return _filled(Template(english, context=context), english, values)


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """The number that picks the form is the placeholder `count`."""
    return _filled(Template(one, many), one if count == 1 else many, {"count": count, **values})


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Whole messages, or data, side by side. Empty ones are left out."""
    kept = tuple(filter(None, parts))
    message = Message(separator.join(kept))
    message.parts, message.separator, message.has_tokens = kept, separator, _has_tokens(kept)
    return message


def lines(*parts: str) -> Message:
    return joined(parts, "\n")


def verbatim(value: object) -> Message:
    """What is written the same in every language, such as a card, a move or a token."""
    message = Message(value)
    message.values, message.has_tokens = {"value": value}, _has_tokens([value])
    return message


def numeral(number: float, spec: str = ",") -> Message:
    """A number that stands alone."""
    return _filled(Template(form := f"{{number:{spec}}}"), form, {"number": number})


def capitalised(text: Message) -> Message:
    message = Message(text[:1].upper() + text[1:])
    message.parts, message.starts_sentence, message.has_tokens = (text,), True, text.has_tokens
    return message


def narration(text: Message) -> Message:
    """Marks words that the page leaves out because it shows the same thing itself, such as the move just made."""
    message = joined([text])
    message.is_narration = True
    return message


def without_narration(text: str) -> str:
    if not isinstance(text, Message) or not text.parts or text.starts_sentence:
        return text
    return NOTHING if text.is_narration else joined(map(without_narration, text.parts), text.separator)


def any_of(items: Iterable[object]) -> Message:
    return _linked(items, lambda first, second: msg("{first} or {second}", first=first, second=second))


def all_of(items: Iterable[object]) -> Message:
    return _linked(items, lambda first, second: msg("{first} and {second}", first=first, second=second))


NOTHING = Message()


def values_in(text: str) -> Iterator[object]:
    """Everything that fills a placeholder, in the messages inside this one too."""
    if isinstance(text, Message):
        for value in (*text.values.values(), *text.parts):
            yield from values_in(value) if isinstance(value, Message) else (value,)


def translate(text: str, locale: str, write: Callable[[Token], str] = str) -> str:
    """The words, in that language, with each token as the front end would `write` it. Plain text passes through."""
    if not isinstance(text, Message) or (locale in (ENGLISH, "") and not text.has_tokens):
        return str(text)

    def put(value: object) -> object:
        if isinstance(value, Message):
            return translate(value, locale, write)
        return write(value) if isinstance(value, Token) else value

    if text.template:
        values = {name: put(value) for name, value in text.values.items()}
        return _Numbers(locale).vformat(_look_up(text.template, text.values.get("count"), locale), (), values)
    if text.parts:
        words = text.separator.join(translate(part, locale, write) for part in text.parts)
        return words[:1].upper() + words[1:] if text.starts_sentence else words
    return str(put(text.values["value"]) if text.has_tokens else text)


class _Numbers(Formatter):
    """Writes numbers as the language does: to most of them, 1,200 is a little over one."""

    def __init__(self, locale: str) -> None:
        self._locale = locale

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        if not format_spec:
            return text
        marks = msg_as("between the thousands of a number", ","), msg_as("before the decimals of a number", ".")
        return text.translate({ord(mark): translate(mark, self._locale) for mark in marks})


def _look_up(template: Template, count: object, locale: str) -> str:
    catalogue = catalogue_for(locale)
    if template.plural and isinstance(count, int):
        return catalogue.ngettext(template.english, template.plural, count)
    if template.context:
        return catalogue.pgettext(template.context, template.english)
    return catalogue.gettext(template.english)


def _filled(template: Template, english: str, values: Mapping[str, object]) -> Message:
    message = Message(english.format_map(values))
    message.template, message.values, message.has_tokens = template, values, _has_tokens(values.values())
    return message


def _has_tokens(values: Iterable[object]) -> bool:
    for value in values:  # noqa: SIM110  # a press builds a hundred messages, and `any` takes twice as long
        if value.has_tokens if isinstance(value, Message) else isinstance(value, Token):
            return True
    return False


def _linked(items: Iterable[object], link: Callable[[Message, Message], Message]) -> Message:
    messages = [item if isinstance(item, Message) else verbatim(item) for item in items]
    return reduce(link, messages) if messages else NOTHING
