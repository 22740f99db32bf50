"""The two ways of printing a screen: a coloured table for people, and JSON lines for programs."""

import json
from typing import Any, Protocol

from rich.console import Console
from rich.text import Text

from bot.notation.describe import warning_of_last_pass
from bot.play.display.for_programs import table_json
from bot.play.screens import Action, Screen
from bot.store.records import Status
from bot.terminal.actions import action_for_enter, actions_to_list
from bot.terminal.table import table_text
from bot.text.markup import read_markup, without_bold
from bot.text.messages import Message, joined, lines, msg, verbatim

_MOST_MOVES_LISTED = 8


class Printer(Protocol):
    def show(self, screen: Screen, own: Screen, side: Screen | None) -> None:
        """`own` shows the player's own game, and `side` the table that commands go to instead, if any."""


class JsonPrinter:
    def show(self, screen: Screen, own: Screen, side: Screen | None) -> None:
        assert own.board
        status = own.board.status if own.board.status in (Status.PLAYING, Status.WON) else Status.RESIGNED
        # Only the message can tell how to go on from a side table.
        message = _message(screen, *map(_as_typed, actions_to_list(screen) if side and screen.board else ()))
        line: dict[str, Any] = {
            "ok": screen.ok,
            "message": without_bold(message, screen.locale),
            "status": status,
        }
        line |= {"table": table_json(own.board.view), **own.details}
        if side and side.board:
            line |= {"shown": table_json(side.board.view), **side.details}
        print(json.dumps({**line, **screen.details}), flush=True)


class ColourPrinter:
    def __init__(self, console: Console) -> None:
        self._console = console

    def show(self, screen: Screen, own: Screen, side: Screen | None) -> None:
        if screen.board:
            self._console.print(table_text(screen.board, screen.preferences, screen.locale), soft_wrap=True)
        self._console.print(_styled(_message(screen), screen.locale, "" if screen.ok else "yellow"))
        listed = actions_to_list(screen)
        notes = [joined(["  ", _as_typed(action)], "") for action in listed]
        if step := action_for_enter(screen):
            notes.append(msg("Enter does the same as `{command}`.", command=step.command))
        elif screen.board and (useful := [offer for offer in screen.board.moves if offer.useful]):
            view, likeliest = screen.board.view, useful[:_MOST_MOVES_LISTED]
            moves = (warning_of_last_pass(verbatim(f"`{offer.command}`"), view, offer.draws) for offer in likeliest)
            notes.append(msg("You could play {moves}", moves=joined(moves, " · ")))
        for note in notes:
            self._console.print(_styled(note, screen.locale, "dim"))


def _message(screen: Screen, *notes: Message) -> Message:
    return lines(joined([screen.text, msg("Type `yes` or `no`.")]) if screen.asks else screen.text, *notes)


def _as_typed(action: Action) -> Message:
    return joined([f"`{action.command}`", action.label], ": ")


def _styled(message: Message, locale: str, style: str) -> Text:
    text = Text(style=style)
    for span in read_markup(message, locale):
        text.append(span.text, "cyan" if span.code else "bold" if span.bold else "")
    return text
