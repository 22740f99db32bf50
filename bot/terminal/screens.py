"""The two ways of showing a reply: a coloured table for people, and JSON lines for programs."""

import json
import re
from typing import Any, Protocol

from rich.console import Console
from rich.text import Text

from bot.engine.cards import RANK_CODES
from bot.engine.view import View
from bot.play.calendar import in_local_time
from bot.play.replies import Board, Choice, Reply
from bot.store.records import Status
from bot.terminal.choices import choice_for_enter, choices_to_list
from bot.terminal.table import table_text
from bot.text.messages import Message, joined, lines, msg, translate

_MOST_MOVES_LISTED = 8


class Screen(Protocol):
    shows_illustrations: bool  # if not, the table on show is always the game's

    def show(self, reply: Reply, board: Board) -> None:
        """`board` is the current game's."""


def message_of(reply: Reply) -> str:
    text = joined([reply.text, msg("Type `yes` or `no`.")]) if reply.asks else reply.text
    return in_local_time(translate(text, reply.locale))


class JsonScreen:
    shows_illustrations = False

    def show(self, reply: Reply, board: Board) -> None:
        status = board.status if board.status in (Status.PLAYING, Status.WON) else Status.RESIGNED
        message = message_of(reply)
        if reply.board and not reply.anchor:  # only the message can tell how to go on from an illustration
            message = translate(lines(message, *map(_as_typed, choices_to_list(reply))), reply.locale)
        table = table_json(board.view) | {"seen": [card.code if card else None for card in board.view.seen]}
        line = {"ok": reply.ok, "message": _plain(message), "status": status, "table": table}
        if advice := reply.advice:
            reason = _plain(translate(advice.reason, reply.locale))
            line["advice"] = {"line": list(map(str, advice.line)), "chance": advice.chance, "reason": reason}
        print(json.dumps(line), flush=True)


def table_json(view: View) -> dict[str, Any]:
    return {
        "base": RANK_CODES[view.base],
        "stock": view.stock_count,
        "waste": [card.code for card in view.waste],
        "reserve": {"count": view.reserve_count, "top": view.reserve_top.code if view.reserve_top else None},
        "tableau": [[card.code for card in pile] for pile in view.tableau],
        "foundations": [card.code for card in view.foundation_tops()],
    }


class ColourScreen:
    shows_illustrations = True

    def __init__(self, console: Console) -> None:
        self._console = console

    def show(self, reply: Reply, board: Board) -> None:
        if reply.board:
            self._console.print(table_text(reply.board, reply.locale), soft_wrap=True)
        self._console.print(_styled(message_of(reply), "" if reply.ok else "yellow"))
        notes = [joined(["  ", _as_typed(choice)], "") for choice in choices_to_list(reply)]
        if onward := choice_for_enter(reply):
            notes.append(msg("Enter does the same as `{command}`.", command=onward.command))
        if reply.board and reply.board.moves:
            moves = " · ".join(f"`{choice.command}`" for choice in reply.board.moves[:_MOST_MOVES_LISTED])
            notes.append(msg("You could play {moves}", moves=moves))
        for note in notes:
            self._console.print(_styled(translate(note, reply.locale), "dim"))


def _as_typed(choice: Choice) -> Message:
    return joined([f"`{choice.command}`", choice.label], ": ")


def _plain(markdown: str) -> str:
    return markdown.replace("**", "")


def _styled(markdown: str, style: str) -> Text:
    text = Text(style=style)
    for piece in re.split(r"(\*\*.*?\*\*|`.*?`)", markdown):
        text.append(piece.strip("*`"), "bold" if piece.startswith("**") else "cyan" if piece.startswith("`") else "")
    return text
