"""`canfield play`: one local player, through the same use cases as Discord."""

import itertools
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from bot.notation.commands import Command
from bot.notation.spelling import tidy
from bot.play.replies import Attachment, Board, Reply, Request, theme_of
from bot.render.table import table_png
from bot.terminal.screens import Screen
from bot.text.messages import joined, msg

LOCAL_PLAYER = 0  # no Discord account has this id
_QUIT = re.compile(r"[/!]? ?(quit|exit|q)[.!]?")

Run = Callable[[Request, str | Command], Reply]


class CannotStart(Exception):
    """The message says why, and what to do."""


class Session:
    def __init__(self, run: Run, screen: Screen, image: Path | None) -> None:
        self._request = Request(LOCAL_PLAYER, name_of=lambda player: msg("you"), pictures=image is not None)
        self._run, self._screen, self._image = run, screen, image
        self._board: Board | None = None

    def start(self, variant: str | None, deal: str | None, agrees: Callable[[str], bool]) -> None:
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
                self._show(Reply(msg("Your game is saved.")))
                return
            self._show(self._send(line if line.strip() else "table"))

    def _send(self, command: str | Command) -> Reply:
        return self._run(self._request, command)

    def _resume_or_deal(self, chosen: dict[str, str]) -> Reply:
        resumed = self._send(Command("resume", {"game": chosen["variant"]} if chosen else {}))
        return resumed if resumed.board else self._send(Command("new", chosen))

    def _show(self, reply: Reply) -> None:
        # After `mydata delete` there is no game, and with the database away only the last board is known.
        board = reply.board or self._send("table").board or self._resume_or_deal({}).board or self._board
        assert board
        self._board, attachment = board, reply.attachment
        try:
            if attachment and attachment.essential:
                reply = replace(reply, text=joined([reply.text, msg("Saved as `{file}`.", file=_save(attachment))]))
            if self._image:
                shown = attachment.data if attachment and not attachment.essential else None
                self._image.write_bytes(
                    shown or table_png(board.view, board.marks, theme_of(board.preferences), reply.locale)
                )
        except OSError as error:
            print(f"Can't write {error.filename}: {error.strerror}.", file=sys.stderr)
        self._screen.show(reply, board)


def _save(attachment: Attachment) -> Path:
    """In the current folder, under a name that no file has yet."""
    first = Path(attachment.name)
    names = itertools.chain([first], (first.with_stem(f"{first.stem}-{copy}") for copy in itertools.count(2)))
    path = next(name for name in names if not name.exists())
    path.write_bytes(attachment.data)
    return path
