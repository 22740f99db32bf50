"""Reads what follows a verb: `new quadruple hard`, `settings deck: colour-blind`, `undo 3`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.engine.errors import NearMiss, Unreadable
from bot.engine.variants import DEFAULT_VARIANT
from bot.notation.games import refuse_other_solitaires, with_game_ids
from bot.notation.spelling import as_typed, nearest, quote
from bot.notation.verbs import Option, OptionType, Verb
from bot.text.messages import Message, any_of, joined, msg, verbatim

_OTHER_SPELLINGS = {
    r"colou?r[ -]?blind": "colour-blind",
    r"all[ -]time": "all",
    r"take ?backs?": "take-back",
    r"(my (own )?)?mistakes?": "mistakes",
    r"face ?down": "face-down",
    r"(only|one) ?move": "only-move",
    r"easy": "gentle",
}
_ANSWERS = ("yes", "no")  # their option is for buttons
_NUMBER = re.compile(r"[x#]?([0-9]{1,19})x?")
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


def read_options(verb: Verb, text: str, typed: str = "") -> dict[str, str]:
    """Each word goes to the option that it names or fits; a free-text option takes the words left over.

    `text` is tidied, and a refusal quotes from `typed`.
    """
    if any(option.name == "variant" or DEFAULT_VARIANT.id in option.choices for option in verb.options):
        refuse_other_solitaires(text, typed)
        text = with_game_ids(text)
    for spelling, usual in _OTHER_SPELLINGS.items():
        text = re.sub(rf"(?<![\w-]){spelling}(?![\w-])", usual, text)
    text, values = _without_flags(verb, text)
    free = next((option for option in verb.options if option.kind is OptionType.TEXT), None)
    words = list(_words(verb, text))
    for place, (candidates, word) in enumerate(words):
        fits = (
            (option, _value(option, word, by_name=len(candidates) == 1))
            for option in candidates
            if option.name not in values
        )
        option, value = next(((option, value) for option, value in fits if value), (None, None))
        if option and value:
            values[option.name] = value
        elif free and free in candidates:
            values[free.name] = f"{values.get(free.name, '')} {word}".strip()
        else:
            raise _refusal(verb, words, place, as_typed(word, typed))
    if any(option.required and option.name not in values for option in verb.options):
        raise Unreadable(msg("That needs a little more, like {examples}.", examples=_examples(verb)))
    return values


def _without_flags(verb: Verb, text: str) -> tuple[str, dict[str, str]]:
    """The rest of the text, and the flags that it sets. `together` and `together:true` both set that flag."""
    flags: dict[str, str] = {}
    for name in (option.name for option in verb.options if option.kind is OptionType.FLAG):
        if given := re.search(rf"\b{name}\b(?:[\s:=]*(?:true|yes|on|(false|no|off))\b)?", text):
            text = text.replace(given[0], " ", 1)
            flags |= {} if given[1] else {name: "true"}
    return text, flags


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


def _value(option: Option, word: str, *, by_name: bool = False) -> str | None:
    if option.kind is OptionType.PLAYER:
        player = _MENTION.fullmatch(word) or (_NUMBER.fullmatch(word) if by_name else None)
        return player[1].lstrip("0") if player else None
    if option.kind is OptionType.NUMBER:
        number = _NUMBER.fullmatch(word)
        return number[1].lstrip("0") if number else None
    return word if word in option.choices else None


def _refusal(verb: Verb, words: list[tuple[tuple[Option, ...], str]], place: int, typed: str) -> Unreadable:
    candidates, word = words[place]
    guess = nearest(word, [choice for option in candidates for choice in option.choices])
    needs_no_words = all(option.kind is OptionType.NUMBER and not option.required for option in verb.options)
    if needs_no_words and place == 0 and word.isalpha():  # `undo that`
        return NearMiss(joined([misfit(verb, candidates, typed), did_you_mean(verb.name)]), verb.name)
    if verb.name == "help" and not guess:  # `help me`
        return NearMiss(joined([_cannot_use(verb, typed), did_you_mean(verb.name)]), verb.name)
    if not guess or guess == word or len(words) > len(verb.options):
        return Unreadable(misfit(verb, candidates, typed))
    kept = [verb.name]
    for options, each in (*words[:place], (candidates, guess), *words[place + 1 :]):
        if any(_value(option, each) for option in options):
            kept += [each] if options == verb.options else [options[0].name, each]
    return NearMiss(joined([_cannot_use(verb, typed), did_you_mean(" ".join(kept))]), " ".join(kept))


def did_you_mean(command: str) -> Message:
    """Whatever says this also offers the command as a button."""
    return msg("Did you mean `{command}`?", command=command)


def misfit(verb: Verb, candidates: tuple[Option, ...], word: str) -> Message:
    choices = [choice for option in candidates for choice in option.choices]
    numbers = [option for option in candidates if option.kind is OptionType.NUMBER]
    if any(option.kind is OptionType.PLAYER for option in candidates) and (word[:1] == "@" or not choices):
        advice = msg("To name a player, type @ and pick them from Discord's list.")
    elif choices and numbers and word[:1].isdigit():  # `daily 2026-03-01`
        advice = msg("It is typed like {examples}.", examples=_examples(replace(verb, options=tuple(numbers))))
    elif choices and word.lower() not in choices:
        advice = msg("It takes {choices}.", choices=", ".join(dict.fromkeys(choices)))
    elif verb.options and verb.name not in _ANSWERS:
        advice = msg("It is typed like {examples}.", examples=_examples(verb))
    else:
        advice = msg("Nothing goes after it.")
    return joined([_cannot_use(verb, word), advice])


def _cannot_use(verb: Verb, word: str) -> Message:
    return msg("`{verb}` can't use {typed}.", verb=verb.name, typed=quote(word))


def _examples(verb: Verb) -> Message:
    """Each works in Discord as it is shown: `/move` carries any text to the parser, and so serves the other verbs."""
    first, name = verb.options[0], verb.name if verb.slash else f"move {verb.name}"
    if first.kind is OptionType.SUBCOMMAND:
        return any_of(f"`/{name} {choice}`" for choice in first.choices)
    return verbatim(f"`/{name} {first.name}:{next(iter(first.choices), 2)}`")
