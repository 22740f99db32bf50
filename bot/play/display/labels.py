"""Typing a button's label does what pressing it does, in any language.

The parser reads the labels of moves. The rest, such as "Next page", mean something only under their own message, so
they are looked for under the player's latest replies, and then under their table.
"""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from bot.engine.errors import Unreadable
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.notation.spelling import tidy, without_accents
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.recent import Recent
from bot.play.replies import Anchor, Menu, Reply
from bot.text.messages import NOTHING, translate

_MOST_PLAYERS = 1000
_LONGEST_LABEL = 120
_REPLIES_KEPT = 2  # so that a slip of the thumb doesn't hide the message that it was meant for


class _Button(NamedTuple):
    label: str
    command: str
    anchor: Anchor | None


class Labels:
    def __init__(self) -> None:
        self._latest: Recent[int, list[list[_Button]]] = Recent(math.inf, _MOST_PLAYERS)  # newest first

    def remember(self, player: int, reply: Reply) -> None:
        earlier = self._latest.pop(player) or []
        if reply.forgot_player:
            return
        # A table's menu is long, and can be made again.
        rows = [row for row in reply.controls if not (reply.board and isinstance(row, Menu))]
        buttons = _buttons_of(replace(reply, controls=rows), reply.locale)
        self._latest.put(player, [buttons, *earlier][:_REPLIES_KEPT] if buttons else earlier)

    async def read(self, context: Context, text: str) -> tuple[Context, Line | Command]:
        """What the text means, with the context of a press if it is a label. Raises as `parse` does."""
        if context.request.anchor or len(text) > _LONGEST_LABEL:
            return context, parse(text)
        shown = self._latest.get(context.player) or []
        try:
            command = parse(text)
        except Unreadable:
            button = _named(text, shown) or _named(text, [await _under_table(context)])
            if not button:
                raise
        else:
            # Moves and single words always mean the same. "Resume it" only looks like a command.
            button = _named(text, shown) if isinstance(command, Command) and " " in text.strip() else None
            if not button:
                return context, command
        return replace(context, request=replace(context.request, anchor=button.anchor)), parse(button.command)


async def _under_table(context: Context) -> list[_Button]:
    loaded = await context.find_game()
    if not loaded:
        return []
    return _buttons_of(await show(context, loaded, NOTHING), loaded.preferences.locale(context.request.locale))


def _buttons_of(reply: Reply, locale: str) -> list[_Button]:
    return [
        _Button(translate(choice.label, locale), choice.command, None if choice.for_anyone else reply.anchor)
        for row in reply.controls
        for choice in (row.choices if isinstance(row, Menu) else row)
        if choice.enabled
    ]


def _named(text: str, replies: list[list[_Button]]) -> _Button | None:
    """From the newest reply that has the label, unless two of its controls share it."""
    wanted = _words(text)
    for buttons in replies if wanted else ():
        if found := {button.command: button for button in buttons if _words(button.label) == wanted}:
            return found.popitem()[1] if len(found) == 1 else None
    return None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", without_accents(tidy(text)))
