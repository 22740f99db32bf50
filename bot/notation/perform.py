"""Plays a typed line on a table, as far as it is legal."""

import math
from dataclasses import dataclass, replace

from bot.engine.errors import Ambiguous, IllegalMove, Refusal
from bot.engine.finish import finish_moves
from bot.engine.moves import DRAW, Area, Move
from bot.engine.shortcuts import auto_moves, next_moves
from bot.engine.stock import most_draws
from bot.engine.table import Table
from bot.engine.view import View
from bot.notation.commands import Draws, Line, Shortcut, TypedMove, TypedStep, around
from bot.notation.narration import Deed, Moved, SentHome, consequences, corner_in, deeds_of, story_of
from bot.notation.resolve import resolve
from bot.text.messages import NOTHING, Message, joined, msg, plural


@dataclass(frozen=True, slots=True)
class Performance:
    moves: list[Move]
    table: Table
    story: Message  # what the moves did
    steps_played: int
    refusal: Refusal | None = None  # why the next step was not played
    corner: Message = NOTHING  # why a King went on an Ace, for a player who may not know


def perform(table: Table, line: Line) -> Performance:
    """A question that stops the line carries the steps that follow it."""
    moves: list[Move] = []
    every_deed: list[Deed] = []
    summary: list[Deed] = []
    played, refusal = 0, None
    for step in line.steps:
        try:
            if table.won:
                raise Refusal(msg("The game is already won."))
            for part in _parts_of(step, table):
                made = _plain_moves(table, part)
                table, deeds = deeds_of(table, made)
                moves += made
                every_deed += deeds
                many_home = step in (Shortcut.AUTO, Shortcut.FINISH) and len(deeds) > 3
                summary += [SentHome(sum(isinstance(deed, Moved) for deed in deeds))] if many_home else deeds
        except Refusal as stop:
            refusal = stop
            break
        played += 1
    if isinstance(refusal, Ambiguous):
        _, rest = around(line.texts, played)
        refusal = Ambiguous(refusal.question, refusal.readings, after=rest)
    story = joined([story_of(summary), consequences(every_deed, table)])
    return Performance(moves, table, story, played, refusal, corner_in(every_deed))


def _parts_of(step: TypedStep, table: Table) -> list[TypedStep]:
    """A hint may name a card that hasn't been seen. Its draws are made first, so that a refusal tells no secret."""
    if isinstance(step, TypedMove) and step.draws and not table.stock_seen:
        return [Draws(step.draws), replace(step, source=Area.WASTE)]
    return [step]


def performance_of(table: Table, moves: list[Move]) -> Performance:
    """For legal moves, as if they were one step."""
    table, deeds = deeds_of(table, moves)
    return Performance(moves, table, joined([story_of(deeds), consequences(deeds, table)]), 1, corner=corner_in(deeds))


def _draws(view: View, times: int) -> list[Move]:
    if (most := most_draws(view)) and times > most:
        raise IllegalMove(
            plural("Only {count} draw is left in this game.", "Only {count} draws are left in this game.", most)
        )
    return [DRAW] * times


def _plain_moves(table: Table, step: TypedStep) -> list[Move]:
    match step:
        case Draws(times):
            return _draws(table.view(), times)
        case TypedMove():
            return resolve(table.view(), step)
        case Shortcut.NEXT:
            return next_moves(table)
        case Shortcut.LOOK if table.turnovers is not None:
            raise IllegalMove(
                msg("Looking would spend a pass in {game}. `/draw` and `/next` turn cards up.", game=table.variant.name)
            )
        case Shortcut.LOOK:
            return [DRAW] * (math.ceil(len(table.stock or table.waste) / table.variant.draw) or 1)
        case Shortcut.AUTO:
            return auto_moves(table)
        case Shortcut.FINISH:
            return finish_moves(table.view())
