"""`canfield play`: one local player, through the same use cases as Discord."""

import asyncio
import itertools
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from bot.attachments import attach, in_words
from bot.notation.commands import Command
from bot.notation.spelling import tidy
from bot.play.requests import LOCAL_PLAYER, Request
from bot.play.screens import Screen
from bot.play.service import Service
from bot.render.table import table_png
from bot.render.theme import theme_of
from bot.terminal.actions import action_for_enter
from bot.terminal.printers import Printer
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, joined, msg, translate

_QUIT = re.compile(r"[/!]? ?(quit|exit|q)[.!]?")


class CannotStart(Exception):
    """The message says why, and what to do."""


class Session:
    def __init__(
        self, runner: asyncio.Runner, service: Service, printer: Printer, image: Path | None, locale: str = ENGLISH
    ) -> None:
        """`locale` is the language for a player who has chosen none."""
        self._runner, self._service, self._printer, self._image = runner, service, printer, image
        self._request = Request(LOCAL_PLAYER, locale=locale)
        self.locale = locale  # of the last screen
        self._own: Screen | None = None  # the table of the player's own game
        self._side: Screen | None = None  # the side table that commands go to instead, if any

    def start(self, variant: str | None, deal: str | None, agrees: Callable[[Message], bool]) -> None:
        """`agrees` is asked whether an unfinished game may be lost."""
        chosen = {"variant": variant} if variant else {}
        if deal is None:
            screen = (not variant and self._side_table()) or self._resume_or_deal(chosen)
        else:
            screen = self._send(Command("new", {**chosen, "deal": deal}))
            if screen.asks and agrees(screen.text):
                screen = self._send("yes")
            elif screen.asks:
                self._send("no")
                screen = self._resume_or_deal(chosen)
        if not screen.board:
            raise CannotStart(screen.text)
        self._show(screen)

    def play(self, lines: Iterator[str]) -> None:
        for line in lines:
            if _QUIT.fullmatch(tidy(line)):
                self._show(Screen(msg("Your game is saved."), locale=self.locale))
                return
            self._show(self._send(line if line.strip() else self._on_enter()))

    def _on_enter(self) -> str:
        step = action_for_enter(self._side)
        return step.command if step else self._side.reopen if self._side else "table"

    def _send(self, command: str | Command) -> Screen:
        screen = self._runner.run(self._service.run(self._request, command))
        self.locale = screen.locale
        return screen

    def _resume_or_deal(self, chosen: dict[str, str]) -> Screen:
        resumed = self._send(Command("resume", {"game": chosen["variant"]} if chosen else {}))
        return resumed if resumed.board else self._send(Command("new", chosen))

    def _side_table(self) -> Screen | None:
        screen = self._runner.run(self._service.peek(self._request))
        return screen if screen and screen.board and not screen.board.on_record else None

    def _own_table(self) -> Screen | None:
        """After `mydata delete` there is none, so one is dealt. With the database away, only the last is known."""
        own = self._runner.run(self._service.peek(self._request, own=True)) or self._resume_or_deal({})
        return own if own.board else self._own

    def _show(self, screen: Screen) -> None:
        if screen.board and screen.board.on_record:
            self._own, self._side = screen, None
        else:
            self._own, self._side = self._own_table(), screen if screen.board else self._side_table()
        if not self._own:
            raise CannotStart(screen.text)
        screen, attachment = self._runner.run(attach(self._service, LOCAL_PLAYER, screen, pictures=bool(self._image)))
        screen, is_picture = in_words(screen), attachment is not None and attachment.name.endswith(".png")
        if attachment and not is_picture and self._write(path := _unused(Path(attachment.name)), attachment.data):
            screen = replace(screen, text=joined([screen.text, msg("Saved as `{file}`.", file=path)]))
        if self._image:
            self._write(
                self._image, attachment.data if attachment and is_picture else _picture(self._side or self._own)
            )
        self._printer.show(screen, self._own, self._side)

    def _write(self, path: Path, data: bytes) -> bool:
        try:
            path.write_bytes(data)
        except OSError as error:
            problem = msg("Can't write {file}: {cause}.", file=path, cause=error.strerror)
            print(translate(problem, self.locale), file=sys.stderr)
            return False
        return True


def _picture(table: Screen) -> bytes:
    assert table.board
    return table_png(table.board.view, table.board.marks, theme_of(table.preferences), table.locale)


def _unused(first: Path) -> Path:
    """That name, or the nearest that no file has yet."""
    names = itertools.chain([first], (first.with_stem(f"{first.stem}-{copy}") for copy in itertools.count(2)))
    return next(name for name in names if not name.exists())
