"""/puzzle: which one a player gets."""

import random
from collections.abc import Sequence
from datetime import date
from functools import partial

from bot.coach.puzzles.puzzle import Puzzle, read_puzzle, write_puzzle
from bot.coach.puzzles.supply import WISHES, Wish, daily_puzzle, fresh_puzzle, nearest, shortlist
from bot.notation.commands import Command
from bot.play.calendar import day_of
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.modes.puzzle import PUZZLE, puzzle_id
from bot.play.phrases import A_PUZZLE
from bot.play.puzzles.tries import leave, start_try
from bot.play.screens import Audience, Screen, refused
from bot.store.puzzles import Attempt, Kind
from bot.store.records import Game
from bot.text.messages import NOTHING, lines, msg


async def puzzle(context: Context, command: Command) -> Screen:
    asked = command.options.get("kind")
    context.expect(Audience.SEALED if asked == "daily" else context.table_audience)
    open_try = await context.store.games.in_slot(context.player, PUZZLE.origin)
    if asked == "daily":
        return await _daily(context, open_try)
    note, wish = await leave(context, open_try), WISHES.get(asked or "")
    waiting = await context.store.puzzles.waiting(context.player, context.now)
    chosen = None if asked == "mistakes" else _untried(waiting, wish, open_try)
    if not chosen and not wish:
        chosen = await _mistake(context, waiting, asked)
    if not chosen and asked == "mistakes":
        text = msg("You have no mistake to try again. Those that `/review` finds in your games come back here.")
        return refused(lines(note, text), A_PUZZLE)
    return await start_try(context, chosen or await _new(context, wish), note)


async def _daily(context: Context, open_try: Game | None) -> Screen:
    today = day_of(context.now)
    daily = daily_puzzle(today)
    attempt = await context.store.puzzles.attempt(context.player, daily.id)
    if not attempt or attempt.day != today:
        await _give(context, daily, kind=Kind.DAILY, day=today)
    elif open_try and puzzle_id(open_try) == daily.id:
        return await show(context, open_try, NOTHING)  # its table is easily lost, since only the player sees it
    return await start_try(context, daily, await leave(context, open_try), today)


def _untried(waiting: Sequence[Attempt], wish: Wish, open_try: Game | None) -> Puzzle | None:
    """A puzzle that was shown waits until it is tried, so that nobody picks only the easy ones."""
    untried = (read_puzzle(attempt.text) for attempt in waiting if attempt.kind == Kind.RATED)
    fitting = [each for each in untried if wish in (None, each.goal, *each.themes)]
    return max(fitting, key=lambda each: bool(open_try and each.id == puzzle_id(open_try)), default=None)


async def _mistake(context: Context, waiting: Sequence[Attempt], asked: str | None) -> Puzzle | None:
    """One that is due, or any if the player asks for them."""
    attempt = next((each for each in waiting if each.due_at and (asked or each.due_at <= context.now)), None)
    if not attempt:
        return None
    await context.store.puzzles.bring_back(context.player, attempt.puzzle, asked)
    return read_puzzle(attempt.text)


async def _new(context: Context, wish: Wish) -> Puzzle:
    puzzles = context.store.puzzles
    fair = (await puzzles.rating(context.player)).fair_puzzle
    had = await puzzles.had(context.player)
    seed = f"{context.player}-{context.now}-{len(had)}"
    if entries := shortlist(fair, wish, had, random.Random(seed)):
        chosen = read_puzzle(nearest(entries, fair, await puzzles.hardness([each.id for each in entries])).text)
    else:
        job = partial(fresh_puzzle, seed, wish)
        chosen = await context.work(job, context.table_audience, msg("Making a new puzzle…"))
    await _give(context, chosen, kind=Kind.RATED, wish=wish)
    return chosen


async def _give(context: Context, new: Puzzle, **facts: str | date | None) -> None:
    text, themes = write_puzzle(new), " ".join(new.themes)
    await context.store.puzzles.give(context.player, new.id, text, new.rating, context.now, themes=themes, **facts)
