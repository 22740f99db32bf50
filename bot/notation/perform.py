"""Plays a typed line on a table, as far as it is legal."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.finish import finish_moves
from bot.engine.moves import DRAW, Draw, Move
from bot.engine.shortcuts import auto_moves, next_moves
from bot.engine.table import Table
from bot.notation.commands import Draws, Line, Shortcut, Step, TypedMove
from bot.notation.describe import counted, move_label
from bot.notation.resolve import resolve

MOST_DEEDS_TOLD = 4


@dataclass(frozen=True, slots=True)
class Performance:
    moves: list[Move]
    table: Table
    story: str  # what the moves did
    steps_played: int
    refusal: Refusal | None = None  # why the next step was not played


def perform(table: Table, line: Line) -> Performance:
    moves: list[Move] = []
    deeds: list[str] = []
    for played, step in enumerate(line.steps):
        try:
            if table.won:
                raise Refusal("The game is already won.")
            made = _plain_moves(table, step)
            table, told = narrate(table, made)
        except Refusal as refusal:
            return Performance(moves, table, _story(deeds), played, refusal)
        moves += made
        many_home = step in (Shortcut.AUTO, Shortcut.FINISH) and len(told) > 3
        deeds += [f"sent {counted(sum(move != DRAW for move in made), 'card')} home"] if many_home else told
    return Performance(moves, table, _story(deeds), len(line.steps))


def _plain_moves(table: Table, step: Step) -> list[Move]:
    match step:
        case Draws(times):
            return [DRAW] * times
        case TypedMove():
            return resolve(table.view(), step)
        case Shortcut.NEXT:
            return next_moves(table)
        case Shortcut.AUTO:
            return auto_moves(table)
        case Shortcut.FINISH:
            return finish_moves(table.view())


def narrate(table: Table, moves: list[Move]) -> tuple[Table, list[str]]:
    """Play the moves and tell them, a run of draws as one deed."""
    deeds: list[str] = []
    draws, turned_over = 0, False
    for move in moves:
        before, table = table, table.play(move)
        if isinstance(move, Draw):
            if draws:
                deeds.pop()
            draws, turned_over = draws + 1, turned_over or not before.stock
            drew = f"drew {table.waste[-1]}" if draws == 1 else f"drew {draws} times to {table.waste[-1]}"
            deeds.append(f"turned the waste over and {drew}" if turned_over else drew)
        else:
            draws, turned_over = 0, False
            deeds.append(move_label(before.view(), move))
    return table, deeds


def _story(deeds: list[str]) -> str:
    if len(deeds) > MOST_DEEDS_TOLD:
        deeds = ["…", *deeds[1 - MOST_DEEDS_TOLD :]]
    story = ", ".join(deeds).replace("…,", "…") + "."
    # Pile names stay in lower case, as they are typed.
    return story[0].upper() + story[1:] if story.startswith(("drew", "turned", "sent")) else story
