"""Playing a line, and taking it back."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.history import History, read_line, write_line
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.notation.commands import Command, Line, Shortcut
from bot.notation.perform import perform
from bot.play.context import Context
from bot.play.display.table import save_and_show
from bot.play.phrases import SHOW_TABLE
from bot.play.replies import Audience, Choice, Reply, anchor_of, refused
from bot.render.marks import what_changed
from bot.store.games import LoadedGame
from bot.store.records import Game, Status
from bot.text.messages import Message, lines, msg, plural, verbatim

LONGEST_THINK_MS = 60_000  # a longer gap between commands is a pause, and counts as this much
_QUICK_STEPS = 4


async def play_line(context: Context, line: Line) -> Reply:
    loaded = await context.running_game()
    history = loaded.game.history
    if len(line.steps) > _QUICK_STEPS or Shortcut.FINISH in line.steps:
        done = await asyncio.to_thread(perform, history.table, line)
    else:
        done = perform(history.table, line)
    if done.refusal and not done.moves:
        return _refuse_move(context, loaded, done.refusal, len(line.steps))
    text = done.story
    if done.refusal:
        facts = {"step": done.steps_played + 1, "steps": len(line.steps), "reason": done.refusal.message}
        text = lines(text, msg("Stopped at step {step} of {steps}: {reason}", **facts))
    game = _moved(
        loaded.game, history.play(done.moves, done.table), context.now, _plan_after(loaded.game.plan, done.moves)
    )
    reply = await _save(context, loaded, game, text)
    return replace(reply, ok=not done.refusal)


async def undo(context: Context, command: Command) -> Reply:
    loaded = await context.running_game()
    history = loaded.game.history
    times = min(command.number("times") or 1, len(history.lines))
    if not times:
        return refused(msg("There is nothing to undo: this is the table as it was dealt."))
    shorter = history.undo(times)
    assisted = loaded.game.used_undo or _turned_up_reserve(shorter.table, history.table)
    game = replace(_moved(loaded.game, shorter, context.now), used_undo=assisted)
    text = plural("Took back {count:,} move.", "Took back {count:,} moves.", history.move_count - shorter.move_count)
    return await _save(context, loaded, game, text)


async def redo(context: Context, command: Command) -> Reply:
    loaded = await context.running_game()
    history = loaded.game.history
    if not history.undone:
        return refused(msg("There is nothing to redo."))
    longer = history.redo(command.number("times") or 1)
    text = plural(
        "Played {count:,} move again.", "Played {count:,} moves again.", longer.move_count - history.move_count
    )
    return await _save(context, loaded, _moved(loaded.game, longer, context.now), text)


async def _save(context: Context, loaded: LoadedGame, game: Game, text: Message) -> Reply:
    marks = what_changed(loaded.game.history.table.view(), game.history.table.view())
    return await save_and_show(context, loaded, game, text, marks)


def _turned_up_reserve(before: Table, after: Table) -> bool:
    """Only this makes an undo a way to peek: passes through the stock are free. The last card uncovers nothing."""
    return len(before.reserve) > max(len(after.reserve), 1)


def _moved(game: Game, history: History, now: int, plan: str = "") -> Game:
    thought = 0 if game.played_at is None else max(0, min(now - game.played_at, LONGEST_THINK_MS))
    game = replace(game, history=history, plan=plan, played_at=now, active_ms=game.active_ms + thought)
    return game.ended(Status.WON, now) if history.table.won else game


def _plan_after(plan: str, moves: Sequence[Move]) -> str:
    """Hints keep to one winning line for as long as the player does, so they can't go round in circles."""
    planned = read_line(plan)
    return write_line(planned[len(moves) :]) if planned[: len(moves)] == list(moves) else ""


def _refuse_move(context: Context, loaded: LoadedGame, refusal: Refusal, steps: int) -> Reply:
    readings = refusal.readings[: context.request.limits.buttons_in_a_row] if isinstance(refusal, Ambiguous) else ()
    text = refusal.message
    if steps > 1:
        text = msg("Nothing was played. Step 1 of {steps}: {reason}", steps=steps, reason=text)
    reply = refused(text, *([Choice(verbatim(reading), reading) for reading in readings] or [SHOW_TABLE]))
    # The reason names cards, which a daily must not give away.
    audience = Audience.PRIVATE if loaded.game.sealed(context.now) else Audience.QUIET
    return replace(reply, audience=audience, anchor=anchor_of(loaded.game), reopen=f"show {loaded.game.number}")
