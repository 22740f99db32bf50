"""Tells a command from ordinary talk, in a channel where nobody has addressed the bot."""

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.moves import Area
from bot.engine.rules import one_lower
from bot.engine.variants import Building
from bot.notation.commands import Command, TypedMove, TypedStep
from bot.notation.deals import read_deal
from bot.notation.options import read_options
from bot.notation.parser import parse
from bot.notation.spelling import tidy
from bot.notation.verbs import GAME_TO_RESUME, VERBS
from bot.notation.vocabulary import yes_no_or_help

_ANSWERS = ("yes", "no")


def is_command(text: str) -> bool:
    """Whether all of the text can be read, and it has either a full verb or both a source and a target."""
    try:
        line = parse(text)
        if isinstance(line, Command):
            _read_free_text(line)
            return line.deliberate and VERBS[line.verb].slash
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous) and tidy(text).startswith("draw")
    return line.deliberate and (tidy(text).startswith("move") or not any(map(_could_never_be_legal, line.steps)))


def is_move(text: str) -> bool:
    try:
        return not isinstance(parse(text), Command)
    except Refusal:
        return False


def is_answer(text: str) -> bool:
    """`yes` or `no`, which is talk unless a question is waiting."""
    return yes_no_or_help(tidy(text).strip(" .!")) in _ANSWERS


def _read_free_text(command: Command) -> None:
    # "new phone" and "resume later" parse, because these options take any words.
    if command.verb == "new" and "deal" in command.options:
        read_deal(command.options["deal"])
    if command.verb == "resume":
        read_options(GAME_TO_RESUME, command.options.get("game", ""))


def _could_never_be_legal(step: TypedStep) -> bool:
    """Such as "fr", "ww", "2-2" or "ha ha"."""
    if not isinstance(step, TypedMove):
        return False
    if step.target is None:
        return bool(step.card and step.onto and step.card not in one_lower(Building.ANY_SUIT, step.onto))
    from_stock = step.source is Area.STOCK and not step.card
    return from_stock or step.source == step.target or step.target in (Area.STOCK, Area.WASTE, Area.RESERVE)
