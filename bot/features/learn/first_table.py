"""The first table that a player is ever dealt."""

from dataclasses import replace

from bot.features.buttons import LESSON
from bot.play.context import Context
from bot.play.screens import Role, Screen


def first_table(context: Context, screen: Screen) -> Screen:
    assert screen.board
    lesson = [replace(LESSON, role=Role.ADVICE)] if screen.board.view.variant.has_lesson else []
    return replace(screen, actions=[*lesson, *screen.actions])
