"""Remembers what a player is looking at, so that typed commands go to it.

Typing a button's label does what pressing the button does, in any language. The parser reads the labels of moves.
Other labels, such as "Next page", mean something only on their own screen, so they are saved with the focus. The
labels that every running table has are worked out again when needed, which saves a write on each press.
"""

import hashlib
import logging
import re
from collections.abc import Iterable
from contextlib import suppress

from bot.engine.errors import Unreadable
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.notation.spelling import tidy, without_accents
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.screens import Action, GameVersion, Menu, Role, Screen
from bot.play.tables.finding import find_game
from bot.store.errors import Conflict, StoreUnavailable
from bot.store.player_state import Labels
from bot.text.catalogues import ENGLISH
from bot.text.messages import NOTHING, translate

log = logging.getLogger(__name__)

_LONGEST_LABEL = 120
_SCREENS_KEPT = 2  # After a mistyped command, the labels of the screen before it still work.
_INSTRUCTION = "!"  # starts the key of a typed instruction, which means its action even if it also reads as a move
_ON_EVERY_TABLE = (Role.STOCK, Role.TOOL, Role.MORE, Role.ELSEWHERE)


async def note_screen(context: Context, screen: Screen, *, overtaken: bool) -> None:
    """Save the focus and labels that this screen sets, if they have changed.

    `overtaken` means that the player's later commands may have run meanwhile. Then they are saved in any case.
    """
    state, request, states = context.state, context.request, context.store.states
    focus, labels = screen.focus or state.focus, labels_after(state.labels, screen)
    # Discord sends no locale with a text message, so the player's last known locale is kept for those.
    new_locale = request.names and request.locale not in ("", state.preferences.last_locale or ENGLISH)
    newcomer = not state.known and not state.focus.game  # Starting a game saves the player, and sets their focus.
    try:
        with suppress(Conflict):  # The player's data has just been deleted.
            if overtaken or focus != state.focus:
                await states.look_at(context.player, screen.focus, labels, newcomer=newcomer)
            elif labels != state.labels:
                await states.look_at(context.player, None, labels, newcomer=newcomer)
            if new_locale:
                await states.note_locale(context.player, request.locale, newcomer=newcomer)
    except StoreUnavailable as error:  # The command itself is done, so it must not be reported as failed.
        log.warning("Couldn't note what player %d is looking at: %s", context.player, error)


def labels_after(earlier: list[Labels], screen: Screen) -> list[Labels]:
    """The labels to keep after this screen, newest first.

    A table drops the older labels, because they would act on a position that is gone.
    """
    actions = [action for action in _actions_of(screen) if action.role not in _ON_EVERY_TABLE]
    latest = [_labels_of(screen, actions, screen.locale)] if actions else []
    return latest if screen.board else [*latest, *(each for each in earlier if [each] != latest)][:_SCREENS_KEPT]


async def read_typed(context: Context, text: str) -> tuple[Context, Line | Command]:
    """Parse typed text. If it is a button's label, the context comes back as if that button had been pressed."""
    if context.request.game_version or len(text) > _LONGEST_LABEL:
        return context, parse(text)
    saved = context.state.labels
    try:
        command = parse(text)
    except Unreadable:
        press = _named(text, saved) or _named(text, saved, _INSTRUCTION) or _named(text, await _under_table(context))
        if not press:
            raise
    else:
        # At a table, a move or a verb beats a label. But "Resume it" only looks like a command, and on a review's
        # page another language's word for Undo may also be its word for Previous. In those cases the label wins.
        loosely = isinstance(command, Command) and (" " in text.strip() or not command.deliberate)
        may_be_label = context.state.focus.page or loosely
        press = _named(text, saved) if may_be_label else _named(text, saved, _INSTRUCTION)
        if not press and isinstance(command, Command) and " " in text.strip() and not command.options:  # "New game"
            press = _named(text, await _under_table(context))
        if not press:
            return context, command
    return context.pressing(press[1]), parse(press[0])


async def _under_table(context: Context) -> list[Labels]:
    game = None if context.state.focus.page else await find_game(context)
    if not game:
        return []
    screen = await show(context, game, NOTHING)
    return [_labels_of(screen, _actions_of(screen), context.locale)]


def _actions_of(screen: Screen) -> list[Action]:
    listed = (each.actions if isinstance(each, Menu) else [each] for each in screen.actions)
    return [each for actions in listed for each in actions if isinstance(each, Action) and each.enabled]


def _labels_of(screen: Screen, actions: Iterable[Action], locale: str) -> Labels:
    labels: Labels = {}
    for action in actions:
        key = _INSTRUCTION * (action.role is Role.TYPED) + _key(translate(action.label, locale))
        press = [action.command, *(screen.game_version if screen.game_version and not action.for_anyone else ())]
        # A label that two different buttons have is ambiguous, so it means neither.
        labels[key] = press if labels.get(key, press) == press else []
    return labels


def _named(text: str, screens: list[Labels], prefix: str = "") -> tuple[str, GameVersion | None] | None:
    key = prefix + _key(text)
    match next((labels[key] for labels in screens if key in labels), []):
        case [str(command)]:
            return command, None
        case [str(command), int(game), int(version)]:
            return command, GameVersion(game, version)
    return None


def _key(label: str) -> str:
    """Labels are saved as hashes, because a label can hold the name of another player who later deletes their data."""
    words = re.findall(r"\w+", without_accents(tidy(label))) or [label]
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:12]
