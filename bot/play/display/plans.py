"""Steps and plans that the coach points at: their names, their commands and their marks on the picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine.moves import Area, Draw, Move, Pile
from bot.engine.table import Table
from bot.notation.describe import exact_command, move_label, stock_command, stock_label
from bot.render.marks import Marks, suggested, what_changed
from bot.text.messages import Message, joined, msg, plural

_LONGEST_TOLD_WHOLE, _START_OF_A_LONGER = 24, 8  # steps

Step = Sequence[Move]  # one move of cards with the draws that lead up to it, or draws that lead to none
_Place = tuple[Pile, int]


class Pointer(NamedTuple):
    label: Message
    command: str
    marks: Marks
    offered: str = ""  # the command under which the table offers the same step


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
        return Pointer(move_label(view, last), command, marks, command)
    label, offered = stock_label(card, len(draws), last.target), stock_command(card, last.target)
    return Pointer(label, f"{_drawing(len(draws))}, {command}", marks, offered)


def _drawing(times: int) -> str:
    return "draw" if times == 1 else f"draw x{times}"


def listed(table: Table, line: Sequence[Move], most: int = 0, *, numbered: bool = True) -> Message:
    """`(1) 8♦ in 2 draws → t1  (2) r 7♣ → t1`, numbered as on the picture. A lone step has no number."""
    steps, labels = list(steps_of(line)), []
    most = _told(steps, most)
    for number, step in enumerate(steps[:most], 1):
        labels.append(joined([f"**({number})**" if numbered and len(steps) > 1 else "", point_at(table, step).label]))
        table = table.play_all(step)
    if len(steps) > most:
        labels.append(plural("and {count:,} more step", "and {count:,} more steps", len(steps) - most))
    return joined(labels, ", ")


def _told(steps: Sequence[Step], most: int = 0) -> int:
    """Without a limit, all of a plan to the next card, since its reason may be about any step. Never all but one."""
    return len(steps) if len(steps) <= (most + 1 if most else _LONGEST_TOLD_WHOLE) else most or _START_OF_A_LONGER


def plan_marks(table: Table, line: Sequence[Move]) -> Marks:
    """Both ends of the first step, and each step's number on its card, wherever that lies now."""
    steps = list(steps_of(line))
    marks, order = point_at(table, steps[0]).marks, dict[_Place, str]()
    for number, place in enumerate(_places_of_cards(table, steps[: _told(steps)]), 1):
        order[place] = f"{order[place]},{number}" if place in order else str(number)
    return replace(marks, order=order) if len(steps) > 1 else marks


def _places_of_cards(table: Table, steps: Sequence[Step]) -> Iterator[_Place]:
    """Plays the steps on a table of places instead of cards. Every reserve card has the place of its top."""
    piles: list[list[_Place]] = [[(pile, row) for row in range(len(cards))] for pile, cards in enumerate(table.tableau)]
    talon = [(Area.STOCK, place) for place in range(len(table.waste) + len(table.stock))]
    for step in steps:
        before, table, move = table, table.play_all(step), step[-1]
        if isinstance(move, Draw):
            return
        lifted: list[_Place] = [(Area.RESERVE, 0)]
        if isinstance(move.source, int):
            lifted, piles[move.source] = piles[move.source][-move.count :], piles[move.source][: -move.count]
            if not piles[move.source] and table.tableau[move.source]:
                piles[move.source] = [(Area.RESERVE, 0)]
        elif move.source is Area.WASTE:
            lifted = [talon.pop(len(table.waste))]
        elif move.card:
            ((suit, copy),) = what_changed(table.view(), before.view()).foundations
            lifted = [(Area.FOUNDATION, suit * table.variant.decks + copy)]
        if isinstance(move.target, int):
            piles[move.target] += lifted
        yield lifted[0]
