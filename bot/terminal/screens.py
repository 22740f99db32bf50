"""The two ways of showing a reply: a coloured table for people, and JSON lines for programs."""

import itertools
import json
import re
from typing import Any, Protocol

from rich.console import Console
from rich.text import Text

from bot.engine.cards import RANK_CODES, RANK_LABELS, Card, Suit
from bot.engine.moves import pile_name
from bot.engine.view import View
from bot.play.replies import Board, Reply
from bot.render.marks import Marks
from bot.store.records import Status
from bot.text.messages import joined, msg, msg_as, translate

_COLUMN = 7
_MOST_MOVES_LISTED = 8


class Screen(Protocol):
    def show(self, reply: Reply, board: Board) -> None:
        """`board` is the reply's own, or else the current game's."""


def message_of(reply: Reply) -> str:
    return translate(joined([reply.text, msg("Type `yes` or `no`.")]) if reply.asks else reply.text, reply.locale)


class JsonScreen:
    def show(self, reply: Reply, board: Board) -> None:
        status = board.status if board.status in (Status.PLAYING, Status.WON) else Status.RESIGNED
        message = message_of(reply).replace("**", "")
        line = {"ok": reply.ok, "message": message, "status": status, "table": table_json(board.view)}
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
    def __init__(self, console: Console) -> None:
        self._console = console

    def show(self, reply: Reply, board: Board) -> None:
        if reply.board:
            self._console.print(_table(board, reply.locale), soft_wrap=True)
        self._console.print(_styled(message_of(reply), "" if reply.ok else "yellow"))
        if reply.board and board.moves:
            moves = " · ".join(f"`{choice.command}`" for choice in board.moves[:_MOST_MOVES_LISTED])
            self._console.print(_styled(translate(msg("You could play {moves}", moves=moves), reply.locale), "dim"))


def _styled(markdown: str, style: str) -> Text:
    text = Text(style=style)
    for piece in re.split(r"(\*\*.*?\*\*|`.*?`)", markdown):
        text.append(piece.strip("*`"), "bold" if piece.startswith("**") else "cyan" if piece.startswith("`") else "")
    return text


def _table(board: Board, locale: str) -> Text:
    view, marks = board.view, board.marks
    status = msg(
        "base {rank} · {home}/{cards} home", rank=RANK_LABELS[view.base], home=view.home, cards=view.variant.cards
    )
    empty, stock = (
        Text(translate(msg_as("a pile", "empty"), locale), "dim"),
        msg("stock {number}", number=view.stock_count),
    )
    lines = [
        Text(),
        Text.assemble((translate(board.heading, locale), "bold"), f" · {translate(status, locale)}"),
        Text(),
    ]
    for copy in range(view.variant.decks):
        tops = (_foundation(view, suit, copy, (suit, copy) in marks.foundations) for suit in Suit)
        lines.append(_row([Text("" if copy else "f", "bold"), *tops]))
    waste = Text(" ").join(_card(card, False) for card in view.waste) if view.waste else empty
    reserve = _card(view.reserve_top, False) if view.reserve_top else empty
    lines += [
        Text(),
        Text.assemble(f"{translate(stock, locale)}   ", ("w ", "bold"), waste, ("   r ", "bold"), reserve),
    ]
    lines[-1].append(f" ({view.reserve_count})")
    return Text("\n").join([*lines, Text(), *_tableau(view, marks), Text()])


def _tableau(view: View, marks: Marks) -> list[Text]:
    columns = [
        [
            Text(f" {pile_name(index)}", "bold"),
            *(_card(card, row >= len(pile) - marks.piles.get(index, 0)) for row, card in enumerate(pile)),
        ]
        for index, pile in enumerate(view.tableau)
    ]
    return [_row(list(cells)) for cells in itertools.zip_longest(*columns, fillvalue=Text())]


def _foundation(view: View, suit: Suit, copy: int, marked: bool) -> Text:
    height = view.foundations[suit][copy]
    return _card(view.foundation_card(suit, height), marked) if height else Text(f"({Card(view.base, suit)})", "dim")


def _card(card: Card, marked: bool) -> Text:
    ink, paper = "#c8102e" if card.is_red else "#000000", "#ffe08a" if marked else "#ffffff"
    return Text(f"{card!s:>3} ", f"bold {ink} on {paper}")


def _row(cells: list[Text]) -> Text:
    return Text().join(cell + " " * (_COLUMN - len(cell)) for cell in cells)
