"""Steps and plans that the coach points at: their names, their commands and their marks on the picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.engine.moves import Area, Draw, Move, Pile
from bot.engine.table import Table
from bot.notation.describe import exact_command, move_label, stock_label
from bot.render.marks import Marks, suggested
from bot.text.messages import Message, joined, msg, plural

MOST_STEPS_SHOWN = 8

Step = Sequence[Move]  # one move of cards with the draws that lead up to it, or draws that lead to none
_Place = tuple[Pile, int]


class Pointer(NamedTuple):
    label: Message
    command: str
    marks: Marks


def steps_of(line: Sequence[Move]) -> Iterator[Step]:
    start = 0
    for end, move in enumerate(line, 1):
        if not isinstance(move, Draw) or end == len(line):
            yield line[start:end]
            start = end


def point_at(table: Table, step: Step) -> Pointer:
    *draws, last = step
    if isinstance(last, Draw):
        label = plural("{count:,} draw", "{count:,} draws", len(step)) if draws else msg("a draw")
        return Pointer(label, _drawing(len(step)), suggested(table.view(), step, None))
    view = table.play_all(draws).view()
    card, command = view.lead_card(last), exact_command(view, last)
    marks = suggested(table.view(), step, card)
    if not draws:
        return Pointer(move_label(view, last), command, marks)
    return Pointer(stock_label(card, len(draws), last.target), f"{_drawing(len(draws))}, {command}", marks)


def _drawing(times: int) -> str:
    return "draw" if times == 1 else f"draw x{times}"


def listed(table: Table, line: Sequence[Move], most: int = MOST_STEPS_SHOWN, *, numbered: bool = True) -> Message:
    """`(1) 8♦ in 2 draws → t1  (2) r 7♣ → t1`, numbered as on the picture. A lone step has no number."""
    steps, labels = list(steps_of(line)), []
    for number, step in enumerate(steps[:most], 1):
        labels.append(joined([f"**({number})**" if numbered and len(steps) > 1 else "", point_at(table, step).label]))
        table = table.play_all(step)
    if len(steps) > most:
        labels.append(plural("and {count:,} more step", "and {count:,} more steps", len(steps) - most))
    return joined(labels, ", ")


def plan_marks(table: Table, line: Sequence[Move]) -> Marks:
    """Both ends of the first step, and each step's number on its card, wherever that lies now."""
    steps = list(islice(steps_of(line), MOST_STEPS_SHOWN))
    marks = point_at(table, steps[0]).marks
    order: dict[_Place, int] = {}
    for number, place in enumerate(_places_of_cards(table, steps), 1):
        if place:
            order.setdefault(place, number)
    return replace(marks, order=order) if len(steps) > 1 else marks


def _places_of_cards(table: Table, steps: Sequence[Step]) -> Iterator[_Place | None]:
    """Plays the steps on a table of places instead of cards. Cards from home or face down have none."""
    piles: list[list[_Place | None]] = [
        [(pile, row) for row in range(len(cards))] for pile, cards in enumerate(table.tableau)
    ]
    talon = [(Area.STOCK, place) for place in range(len(table.waste) + len(table.stock))]
    reserve: _Place | None = (Area.RESERVE, 0)
    for step in steps:
        table, move = table.play_all(step), step[-1]
        if isinstance(move, Draw):
            return
        lifted: list[_Place | None] = [None]
        if isinstance(move.source, int):
            lifted, piles[move.source] = piles[move.source][-move.count :], piles[move.source][: -move.count]
            if not piles[move.source] and table.tableau[move.source]:
                piles[move.source], reserve = [reserve], None
        elif move.source is Area.RESERVE:
            lifted, reserve = [reserve], None
        elif move.source is Area.WASTE:
            lifted = [talon.pop(len(table.waste))]
        if isinstance(move.target, int):
            piles[move.target] += lifted
        yield lifted[0]
