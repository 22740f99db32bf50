"""Plays a typed line on a table, as far as it is legal."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.finish import finish_moves
from bot.engine.moves import DRAW, Move
from bot.engine.shortcuts import auto_moves, next_moves
from bot.engine.table import Table
from bot.notation.commands import Draws, Line, Shortcut, TypedMove, TypedStep
from bot.notation.narration import Deed, SentHome, deeds_of, story_of
from bot.notation.resolve import resolve
from bot.text.messages import Message, msg


@dataclass(frozen=True, slots=True)
class Performance:
    moves: list[Move]
    table: Table
    story: Message  # what the moves did
    steps_played: int
    refusal: Refusal | None = None  # why the next step was not played


def perform(table: Table, line: Line) -> Performance:
    moves: list[Move] = []
    deeds: list[Deed] = []
    for played, step in enumerate(line.steps):
        try:
            if table.won:
                raise Refusal(msg("The game is already won."))
            made = _plain_moves(table, step)
            table, told = deeds_of(table, made)
        except Refusal as refusal:
            return Performance(moves, table, story_of(deeds), played, refusal)
        moves += made
        many_home = step in (Shortcut.AUTO, Shortcut.FINISH) and len(told) > 3
        deeds += [SentHome(sum(move != DRAW for move in made))] if many_home else told
    return Performance(moves, table, story_of(deeds), len(line.steps))


def _plain_moves(table: Table, step: TypedStep) -> list[Move]:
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
