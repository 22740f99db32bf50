"""Reads what follows a verb: `new quadruple hard`, `settings deck: colour-blind`, `undo 3`."""

import re
from collections.abc import Iterator

from bot.engine.errors import Unreadable
from bot.notation.spelling import nearest, quote
from bot.notation.verbs import Kind, Option, Verb
from bot.text.messages import Message, joined, msg

_OTHER_SPELLINGS = {
    r"(quadruple|double|triple|strict|draw-?one) canfield": r"\1",
    r"draw[ -]?(one|1)": "draw-one",
    r"quad": "quadruple",
    r"demon( patience)?": "canfield",
    r"colou?r[ -]?blind": "colour-blind",
    r"all[ -]time": "all",
    r"easy": "gentle",
}
_NUMBER = re.compile(r"[x#]?([0-9]{1,19})x?")


def read_options(verb: Verb, text: str) -> dict[str, str]:
    """Each word goes to the option that it names or fits; a free-text option takes the words left over."""
    for spelling, usual in _OTHER_SPELLINGS.items():
        text = re.sub(rf"(?<![\w-]){spelling}(?![\w-])", usual, text)
    values: dict[str, str] = {}
    free = next((option for option in verb.options if option.kind is Kind.TEXT), None)
    for candidates, word in _words(verb, text):
        fits = ((option, _value(option, word)) for option in candidates if option.name not in values)
        option, value = next(((option, value) for option, value in fits if value), (None, None))
        if option and value:
            values[option.name] = value
        elif free and free in candidates:
            values[free.name] = f"{values.get(free.name, '')} {word}".strip()
        else:
            raise Unreadable(misfit(verb, candidates, word))
    if any(option.required and option.name not in values for option in verb.options):
        raise Unreadable(msg("That needs a little more: `{usage}`.", usage=verb.usage))
    return values


def _words(verb: Verb, text: str) -> Iterator[tuple[tuple[Option, ...], str]]:
    """Each word with the options it may fill: the one just named, or else any."""
    named = {option.name: option for option in verb.options}
    candidates = verb.options
    for word in re.findall(r"[^\s:=,;]+", text):
        if word in named:
            candidates = (named[word],)
        else:
            yield candidates, word
            candidates = verb.options


def _value(option: Option, word: str) -> str | None:
    if option.kind is Kind.NUMBER:
        number = _NUMBER.fullmatch(word)
        return number[1].lstrip("0") if number else None
    return word if word in option.choices else None


def misfit(verb: Verb, candidates: tuple[Option, ...], word: str) -> Message:
    choices = [choice for option in candidates for choice in option.choices]
    if (guess := nearest(word, choices)) and guess != word:
        advice = msg("Did you mean `{command}`?", command=f"{verb.name} {guess}")
    elif choices and word not in choices:
        advice = msg("It takes {choices}.", choices=", ".join(f"`{choice}`" for choice in choices))
    else:
        advice = msg("It is typed `{usage}`.", usage=verb.usage)
    return joined([msg("`{verb}` can't use {typed}.", verb=verb.name, typed=quote(word)), advice])
