"""Steps and plans that the coach points at: their names, their commands and their marks on the picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine.moves import Area, Draw, Move, Pile
from bot.engine.table import Table
from bot.notation.describe import exact_command, stock_command
from bot.notation.steps import Step, step_label, steps_of, steps_told
from bot.render.marks import Marks, suggested, what_changed
from bot.text.messages import Message

_LONGEST_BADGE = 3  # characters, as in "1,3". A wider badge would hide the cards beside it.

_Place = tuple[Pile, int]


class Pointer(NamedTuple):
    label: Message
    command: str
    marks: Marks
    offered: str = ""  # the command under which the table offers the same step


def point_at(table: Table, step: Step) -> Pointer:
    *draws, last = step
    label = step_label(table, step)
    if isinstance(last, Draw):
        return Pointer(label, _drawing(len(step)), suggested(table.view(), step, None))
    view = table.play_all(draws).view()
    card, command = view.lead_card(last), exact_command(view, last)
    marks = suggested(table.view(), step, card)
    if not draws:
        return Pointer(label, command, marks, command)
    return Pointer(label, f"{_drawing(len(draws))}, {command}", marks, stock_command(card, last.target))


def _drawing(times: int) -> str:
    return "draw" if times == 1 else f"draw x{times}"


def plan_marks(table: Table, line: Sequence[Move], most: int = 0) -> Marks:
    """Both ends of the first step, and each listed step's number on its card, wherever that card lies now."""
    steps = list(steps_of(line))
    marks, order = point_at(table, steps[0]).marks, dict[_Place, str]()
    for number, place in enumerate(_places_of_cards(table, steps[: steps_told(len(steps), most)]), 1):
        if place and place not in order:
            order[place] = str(number)
        elif place and len(both := f"{order[place]},{number}") <= _LONGEST_BADGE:
            order[place] = both
    return replace(marks, order=order) if len(steps) > 1 else marks


def _places_of_cards(table: Table, steps: Sequence[Step]) -> Iterator[_Place | None]:
    """Where each step's card lies now, found by playing the steps on a table of places instead of cards.

    A step has no place if it only draws, or if its card is now face down, under the reserve's top or not yet home.
    """
    piles: list[list[_Place | None]] = [
        [(pile, row) for row in range(len(cards))] for pile, cards in enumerate(table.tableau)
    ]
    talon = [(Area.STOCK, place) for place in range(len(table.waste) + len(table.stock))]
    start = table
    for step in steps:
        before, table, move = table, table.play_all(step), step[-1]
        if isinstance(move, Draw):
            yield None
            continue
        reserve_top = (Area.RESERVE, 0) if before.reserve == start.reserve else None
        lifted: list[_Place | None] = [reserve_top]
        if isinstance(move.source, int):
            lifted, piles[move.source] = piles[move.source][-move.count :], piles[move.source][: -move.count]
            if not piles[move.source] and table.tableau[move.source]:
                piles[move.source] = [None if before.face_down[move.source] else reserve_top]
        elif move.source is Area.WASTE:
            lifted = [talon.pop(len(table.waste))]
        elif move.card:
            ((suit, copy),) = what_changed(table.view(), before.view()).foundations
            is_there_now = start.foundations[suit][copy] == before.foundations[suit][copy]
            lifted = [(Area.FOUNDATION, suit * table.variant.decks + copy) if is_there_now else None]
        if isinstance(move.target, int):
            piles[move.target] += lifted
        yield lifted[0]
