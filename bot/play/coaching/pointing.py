"""A step that the coach points at: its name, its command and its marks on the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.moves import Draw, Move
from bot.engine.table import Table
from bot.notation.describe import exact_command, move_label, stock_label
from bot.render.marks import Marks, suggested
from bot.text.messages import Message, msg


class Pointer(NamedTuple):
    label: Message
    command: str
    marks: Marks


def point_at(table: Table, step: Sequence[Move]) -> Pointer:
    """`step` is one move, or draws and then a move."""
    *draws, last = step
    if isinstance(last, Draw):
        return Pointer(msg("a draw"), "draw", suggested(table.view(), step, None))
    view = table.play_all(draws).view()
    card, command = view.lead_card(last), exact_command(view, last)
    marks = suggested(table.view(), step, card)
    if not draws:
        return Pointer(move_label(view, last), command, marks)
    draw = "draw" if len(draws) == 1 else f"draw x{len(draws)}"
    return Pointer(stock_label(card, len(draws), last.target), f"{draw}, {command}", marks)
