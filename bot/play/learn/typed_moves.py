"""A typed move is for the table on show, even if that is the lesson's."""

from dataclasses import replace

from bot.engine.errors import Refusal
from bot.notation.commands import Command
from bot.notation.parser import parse

_ABOUT_A_POSITION = ("undo", "redo", "coach", "follow", "hint", "check", "stock")


def sent_to(taker: Command | None, given: str | Command) -> str | Command:
    """`taker` is the `takes_moves` of the last reply that showed a table."""
    if not taker or not _is_for_a_table(given):
        return given
    return replace(taker, options={**taker.options, "move": str(given)})


def _is_for_a_table(given: str | Command) -> bool:
    try:
        command = parse(given) if isinstance(given, str) else given
    except Refusal:
        return True
    return not isinstance(command, Command) or command.verb in _ABOUT_A_POSITION
