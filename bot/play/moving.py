"""Playing a line, and taking it back."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.history import History, read_line, write_line
from bot.engine.moves import Move
from bot.notation.commands import Command, Line, Shortcut
from bot.notation.describe import counted
from bot.notation.perform import perform
from bot.play.controls import ROW
from bot.play.phrases import SHOW_TABLE
from bot.play.replies import Audience, Choice, Reply, anchor_of, refused
from bot.play.tables import save_and_show
from bot.play.turn import Turn
from bot.render.marks import what_changed
from bot.store.games import Seat
from bot.store.records import Game, Status

LONGEST_THINK_MS = 60_000  # a longer gap between commands is a pause, and counts as this much
_QUICK_STEPS = 4


async def play_line(turn: Turn, line: Line) -> Reply:
    seat = await turn.running_seat()
    history = seat.game.history
    if len(line.steps) > _QUICK_STEPS or Shortcut.FINISH in line.steps:
        done = await asyncio.to_thread(perform, history.table, line)
    else:
        done = perform(history.table, line)
    if done.refusal and not done.moves:
        return _refuse_move(turn, seat, done.refusal, len(line.steps))
    text = done.story
    if done.refusal:
        text += f"\nStopped at step {done.steps_played + 1} of {len(line.steps)}: {done.refusal}"
    game = _moved(seat.game, history.play(done.moves, done.table), turn.now, _plan_after(seat.game.plan, done.moves))
    reply = await _save(turn, seat, game, text)
    return replace(reply, ok=not done.refusal)


async def undo(turn: Turn, command: Command) -> Reply:
    seat = await turn.running_seat()
    history = seat.game.history
    lines = min(command.number("times") or 1, len(history.lines))
    if not lines:
        return refused("There is nothing to undo: this is the table as it was dealt.")
    shorter = history.undo(lines) if lines <= _QUICK_STEPS else await asyncio.to_thread(history.undo, lines)
    game = replace(_moved(seat.game, shorter, turn.now), used_undo=True)
    return await _save(turn, seat, game, f"Took back {counted(history.move_count - shorter.move_count, 'move')}.")


async def redo(turn: Turn, command: Command) -> Reply:
    seat = await turn.running_seat()
    history = seat.game.history
    if not history.undone:
        return refused("There is nothing to redo.")
    longer = await asyncio.to_thread(history.redo, command.number("times") or 1)
    text = f"Played {counted(longer.move_count - history.move_count, 'move')} again."
    return await _save(turn, seat, _moved(seat.game, longer, turn.now), text)


async def _save(turn: Turn, seat: Seat, game: Game, text: str) -> Reply:
    marks = what_changed(seat.game.history.table.view(), game.history.table.view())
    return await save_and_show(turn, seat, game, text, marks)


def _moved(game: Game, history: History, now: int, plan: str = "") -> Game:
    thought = 0 if game.played_at is None else max(0, min(now - game.played_at, LONGEST_THINK_MS))
    game = replace(game, history=history, plan=plan, played_at=now, active_ms=game.active_ms + thought)
    return game.ended(Status.WON, now) if history.table.won else game


def _plan_after(plan: str, moves: Sequence[Move]) -> str:
    """Hints keep to one winning line for as long as the player does, so they can't go round in circles."""
    planned = read_line(plan)
    return write_line(planned[len(moves) :]) if planned[: len(moves)] == list(moves) else ""


def _refuse_move(turn: Turn, seat: Seat, refusal: Refusal, steps: int) -> Reply:
    readings = refusal.readings[:ROW] if isinstance(refusal, Ambiguous) else ()
    text = f"Nothing was played. Step 1 of {steps}: {refusal}" if steps > 1 else str(refusal)
    reply = refused(text, *([Choice(reading, reading) for reading in readings] or [SHOW_TABLE]))
    # The reason names cards, which a daily must not give away.
    audience = Audience.PRIVATE if seat.game.sealed(turn.now) else Audience.QUIET
    return replace(reply, audience=audience, anchor=anchor_of(seat.game), reopen=f"show {seat.game.number}")
