"""Plays a typed line on a table, as far as it is legal."""

import math
from dataclasses import dataclass, replace

from bot.engine.errors import Ambiguous, IllegalMove, Refusal
from bot.engine.moves import DRAW, Area, Move
from bot.engine.shortcuts import auto_moves, next_moves
from bot.engine.stock import most_draws
from bot.engine.table import Table
from bot.engine.view import View
from bot.notation.commands import Draws, Line, Shortcut, TypedMove, TypedStep, around
from bot.notation.narration import Event, Moved, SentHome, consequences, events_of, king_on_ace, story_of
from bot.notation.resolve import resolve
from bot.search.finish import finish_moves
from bot.text.messages import NOTHING, Message, joined, msg, plural


@dataclass(frozen=True, slots=True)
class Performance:
    moves: list[Move]
    table: Table
    story: Message  # what the moves did
    steps_played: int
    refusal: Refusal | None = None  # why the next step was not played
    corner: Message = NOTHING  # explains why a King went on an Ace, for a player who may not know the rule


def perform(table: Table, line: Line) -> Performance:
    """Plays steps until one is refused. If that step is ambiguous, its question carries the rest of the line."""
    moves: list[Move] = []
    all_events: list[Event] = []
    summary: list[Event] = []
    played, refusal = 0, None
    for step in line.steps:
        try:
            if table.won:
                raise Refusal(msg("The game is already won."))
            for part in _parts_of(step, table):
                made = _plain_moves(table, part)
                table, events = events_of(table, made)
                moves += made
                all_events += events
                many_home = step in (Shortcut.AUTO, Shortcut.FINISH) and len(events) > 3
                summary += [SentHome(sum(isinstance(event, Moved) for event in events))] if many_home else events
        except Refusal as stop:
            refusal = stop
            break
        played += 1
    if isinstance(refusal, Ambiguous):
        _, rest = around(line.texts, played)
        refusal = Ambiguous(refusal.question, refusal.readings, after=rest)
    story = joined([story_of(summary), consequences(all_events, table)])
    return Performance(moves, table, story, played, refusal, king_on_ace(all_events))


def _parts_of(step: TypedStep, table: Table) -> list[TypedStep]:
    """A hint may name a card that hasn't been seen. Its draws are made first, so that a refusal tells no secret."""
    if isinstance(step, TypedMove) and step.draws and not table.stock_seen:
        return [Draws(step.draws), replace(step, source=Area.WASTE)]
    return [step]


def performance_of(table: Table, moves: list[Move]) -> Performance:
    """Plays moves that are known to be legal, as if they had been typed as one step."""
    table, events = events_of(table, moves)
    return Performance(
        moves, table, joined([story_of(events), consequences(events, table)]), 1, corner=king_on_ace(events)
    )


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
