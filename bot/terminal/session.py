"""`canfield play`: one local player, through the same use cases as Discord."""

import itertools
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from bot.notation.commands import Command
from bot.notation.spelling import tidy
from bot.play.learn.typed_moves import sent_to
from bot.play.replies import Board, Reply, Request, theme_of
from bot.render.table import table_png
from bot.terminal.choices import choice_for_enter
from bot.terminal.screens import Screen
from bot.text.catalogues import ENGLISH
from bot.text.messages import NOTHING, Message, joined, msg, translate

LOCAL_PLAYER = 0  # no Discord account has this id
_QUIT = re.compile(r"[/!]? ?(quit|exit|q)[.!]?")

Run = Callable[[Request, str | Command], Reply]


class CannotStart(Exception):
    """The message says why, and what to do."""


class Session:
    def __init__(self, run: Run, screen: Screen, image: Path | None, locale: str = ENGLISH) -> None:
        """`locale` is the language for a player who has chosen none."""
        self._request = Request(
            LOCAL_PLAYER, name_of=lambda player: msg("you"), pictures=image is not None, locale=locale
        )
        self._run, self._screen, self._image = run, screen, image
        self.locale = locale  # of the last reply
        self._board: Board | None = None  # the current game's
        self._on_show = Reply(NOTHING)  # the last reply whose table was printed

    def start(self, variant: str | None, deal: str | None, agrees: Callable[[Message], bool]) -> None:
        """`agrees` is asked whether an unfinished game may be lost."""
        chosen = {"variant": variant} if variant else {}
        if deal is None:
            reply = self._resume_or_deal(chosen)
        else:
            reply = self._send(Command("new", {**chosen, "deal": deal}))
            if reply.asks and agrees(reply.text):
                reply = self._send("yes")
            elif reply.asks:
                self._send("no")
                reply = self._resume_or_deal(chosen)
        if not reply.board:
            raise CannotStart(reply.text)
        self._show(reply)

    def play(self, lines: Iterator[str]) -> None:
        for line in lines:
            if _QUIT.fullmatch(tidy(line)):
                self._show(Reply(msg("Your game is saved."), locale=self.locale))
                return
            self._show(self._send(self._meaning_of(line)))

    def _meaning_of(self, line: str) -> str | Command:
        """A move is for the table on show, even if that is the lesson's."""
        if not line.strip():
            onward = choice_for_enter(self._on_show)
            return onward.command if onward else "table"
        return sent_to(self._on_show.takes_moves, line)

    def _send(self, command: str | Command) -> Reply:
        reply = self._run(self._request, command)
        self.locale = reply.locale
        return reply

    def _resume_or_deal(self, chosen: dict[str, str]) -> Reply:
        resumed = self._send(Command("resume", {"game": chosen["variant"]} if chosen else {}))
        return resumed if resumed.board else self._send(Command("new", chosen))

    def _show(self, reply: Reply) -> None:
        # After `mydata delete` there is no game, and with the database away only the last board is known.
        own = reply.board if reply.anchor else None
        board = own or self._send("table").board or self._resume_or_deal({}).board or self._board
        assert board
        self._board, attachment = board, reply.attachment
        if reply.board and self._screen.shows_illustrations:
            self._on_show = reply
        if attachment and attachment.in_words:
            reply = replace(reply, text=attachment.in_words)
        if attachment and attachment.essential and self._write(path := _unused(Path(attachment.name)), attachment.data):
            reply = replace(reply, text=joined([reply.text, msg("Saved as `{file}`.", file=path)]))
        if self._image and attachment and not attachment.essential:
            self._write(self._image, attachment.data)
        elif self._image:
            shown = reply.board or (self._on_show.takes_moves and self._on_show.board) or board
            self._write(self._image, table_png(shown.view, shown.marks, theme_of(shown.preferences), reply.locale))
        self._screen.show(reply, board)

    def _write(self, path: Path, data: bytes) -> bool:
        try:
            path.write_bytes(data)
        except OSError as error:
            problem = msg("Can't write {file}: {cause}.", file=path, cause=error.strerror)
            print(translate(problem, self.locale), file=sys.stderr)
            return False
        return True


def _unused(first: Path) -> Path:
    """That name, or the nearest that no file has yet."""
    names = itertools.chain([first], (first.with_stem(f"{first.stem}-{copy}") for copy in itertools.count(2)))
    return next(name for name in names if not name.exists())
