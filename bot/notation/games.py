"""Finds a game by any of its names: its id, its name in any language, or an alias such as `solitaire`."""

import re
from functools import cache

from bot.engine.errors import Unreadable
from bot.engine.variants import VARIANTS, Variant
from bot.notation.spelling import as_typed, quote, tidy
from bot.notation.vocabulary import unaccented, wordings
from bot.text.messages import joined, msg

# Popular solitaires that the bot doesn't play.
_OTHER_SOLITAIRES = re.compile(
    r"\b(free[ -]?cell|spider(ette)?|pyramid|tri[ -]?peaks|yukon|golf|scorpion|(forty|40) thieves|mahjongg?)\b"
)
_GAP = re.compile("[ -]")  # `draw one`, `draw-one` and `drawone` are the same name


def game_named(text: str) -> Variant | None:
    """The game, if the whole text is one of its names."""
    return _games_by_name().get(_GAP.sub("", unaccented(tidy(text))))


def with_game_ids(text: str) -> str:
    """Tidied text with each game's name replaced by its id.

    >>> with_game_ids("demon patience hard")
    'canfield hard'
    """
    with_ids, names = _any_name().subn(lambda name: _games_by_name()[_GAP.sub("", name[0])].id, unaccented(text))
    return with_ids if names else text  # a refusal quotes the words with their accents


def refuse_other_solitaires(text: str, typed: str) -> None:
    """If tidied text asks for a game such as FreeCell, say what there is instead."""
    if asked := _OTHER_SOLITAIRES.search(text):
        raise Unreadable(
            msg(
                "I don't play {typed}. My games are {games}. `/move variants` says how they differ.",
                typed=quote(as_typed(asked[0], typed)),
                games=joined((variant.name for variant in VARIANTS.values()), ", "),
            )
        )


def _names_of(variant: Variant) -> set[str]:
    return wordings([variant.id, variant.name, *variant.aliases])


@cache
def _games_by_name() -> dict[str, Variant]:
    return {_GAP.sub("", name): variant for variant in VARIANTS.values() for name in _names_of(variant)}


@cache
def _any_name() -> re.Pattern[str]:
    """The longest names come first, so that `demon patience` is not read as `patience`."""
    names = sorted((name for variant in VARIANTS.values() for name in _names_of(variant)), key=len, reverse=True)
    patterns = ("[ -]?".join(map(re.escape, _GAP.split(name))) for name in names)
    return re.compile(rf"(?<![\w-])(?:{'|'.join(patterns)})(?![\w-])")
