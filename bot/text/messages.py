"""What a player reads, kept as a template and its values until the reader's language is known.

>>> took = plural("Took back {count:,} move.", "Took back {count:,} moves.", 1200)
>>> took, took.values
('Took back 1,200 moves.', {'count': 1200})
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from bot.text.catalogues import ENGLISH, catalogue_for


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
    message.parts, message.separator = kept, separator
    return message


def lines(*parts: str) -> Message:
    return joined(parts, "\n")


def verbatim(text: str) -> Message:
    """Text that is the same in every language, such as a move or a name."""
    return joined([text])


def any_of(items: Iterable[object]) -> Message:
    return reduce(lambda first, second: msg("{first} or {second}", first=first, second=second), _messages(items))


def all_of(items: Iterable[object]) -> Message:
    return reduce(lambda first, second: msg("{first} and {second}", first=first, second=second), _messages(items))


NOTHING = verbatim("")


def translate(text: str, locale: str) -> str:
    """The words, in that language. Plain text passes through."""
    if locale == ENGLISH or not isinstance(text, Message):
        return str(text)
    if not text.template:
        return text.separator.join(translate(part, locale) for part in text.parts)
    values = {name: translate(each, locale) if isinstance(each, Message) else each for name, each in text.values.items()}
    return _look_up(text.template, text.values.get("count"), locale).format_map(values)


def _look_up(template: Template, count: object, locale: str) -> str:
    catalogue = catalogue_for(locale)
    if template.plural and isinstance(count, int):
        return catalogue.ngettext(template.english, template.plural, count)
    if template.context:
        return catalogue.pgettext(template.context, template.english)
    return catalogue.gettext(template.english)


def _filled(template: Template, english: str, values: Mapping[str, object]) -> Message:
    message = Message(english.format_map(values))
    message.template, message.values = template, values
    return message


def _messages(items: Iterable[object]) -> list[Message]:
    return [item if isinstance(item, Message) else verbatim(str(item)) for item in items]
