"""Stops a typed move from being played twice when its answer is lost.

The move is saved with a key made from its command. Until an answer has reached the player, a command with the same key
shows the table and plays nothing.
"""

import hashlib
import logging

from bot.engine.errors import Refusal
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.notation.spelling import tidy
from bot.play.requests import Request
from bot.play.screens import Screen, Upkeep
from bot.store.errors import StoreUnavailable
from bot.store.messages import Messages

log = logging.getLogger(__name__)


def key_of(given: str | Command) -> str:
    """A key that is the same however the command is spelled: `d` and `draw` have one key."""
    try:
        command = parse(given) if isinstance(given, str) else given
    except Refusal:
        meaning = repr(tidy(str(given)))
    else:
        meaning = repr(
            command.steps if isinstance(command, Line) else (command.verb, {"times": "1", **command.options})
        )
    return hashlib.sha256(meaning.encode()).hexdigest()[:16]


async def note_delivery(messages: Messages, request: Request, screen: Screen, *, arrived: bool) -> None:
    pressed, shown, topic = request.game_version, screen.game_version, screen.topic
    # A press that played has cleared the keys already.
    played = screen.ok and pressed and shown == (pressed.game, pressed.version + 1)
    try:
        if arrived and screen.board and shown and not played:
            await messages.clear_keys(request.player, *shown)
        elif not arrived and topic and topic.upkeep is Upkeep.ONCE and request.place.channel:
            await messages.forget_shared(request.player, topic.number, request.place.channel)
    except StoreUnavailable as error:
        log.warning("Couldn't note whether an answer arrived: %r", error)
