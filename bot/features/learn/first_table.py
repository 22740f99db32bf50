"""The first table that a player is ever dealt. It holds only what they need for a first move."""

from dataclasses import replace

from bot.features.buttons import LESSON
from bot.play.context import Context
from bot.play.screens import Action, Control, Role, Screen

_FIRST_TOOLS = ("draw", "coach")


def first_table(context: Context, screen: Screen) -> Screen:
    """The other tools come with the first move. The page keeps them, because its moves don't wait for an answer."""
    assert screen.board
    lesson = [replace(LESSON, role=Role.ADVICE)] if screen.board.view.variant.has_lesson else []
    needed = screen.actions if context.request.on_page else filter(_is_needed, screen.actions)
    return replace(screen, actions=[*lesson, *needed])


def _is_needed(control: Control) -> bool:
    return not isinstance(control, Action) or control.role is not Role.TOOL or control.command in _FIRST_TOOLS
