"""/puzzle: shows the puzzle that is waiting for a player, or else gives them a new puzzle."""

from functools import partial

from bot.days import day_of
from bot.features.buttons import A_PUZZLE
from bot.features.puzzles.choosing import new_puzzle
from bot.features.puzzles.deletion import deleted_daily_tries
from bot.features.puzzles.mode import PUZZLE, puzzle_id
from bot.features.puzzles.tries import leave, start_try
from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.screens import Audience, Screen, refused
from bot.play.tables.finding import Instead
from bot.puzzles.puzzle import Puzzle, read_puzzle, write_puzzle
from bot.puzzles.supply import daily_puzzle
from bot.store.games import Transaction, Write
from bot.store.puzzles import Attempt, Progress, PuzzleKind
from bot.store.records import Game
from bot.text.messages import NOTHING, Message, lines, msg


async def puzzle(context: Context, command: Command) -> Screen:
    asked = command.options.get("kind")
    if asked == "sprint":
        raise Instead(Command("sprint"))
    context.expect(Audience.SEALED if asked == "daily" else context.table_audience)
    open_try = await context.store.games.in_slot(context.player, PUZZLE.name)
    if asked == "daily":
        return await _daily(context, open_try)
    note = await leave(context, open_try)
    standing = await context.store.puzzles.standing(context.player, context.now)
    if attempt := _waiting(standing, asked, open_try, context.now):
        again = partial(context.store.puzzles.bring_back, puzzle=attempt.puzzle, wish=asked)
        return await start_try(context, read_puzzle(attempt.text), note, also=again)
    if asked == "mistakes":
        text = msg("You have no mistake to try again. Those that `/review` finds in your games come back here.")
        return refused(lines(note, text), A_PUZZLE)
    return await _rated(context, command, standing, note)


async def _rated(context: Context, command: Command, standing: Progress, note: Message) -> Screen:
    """A new rated puzzle. Passing over an open one is a miss, or players could pick out the easy ones."""
    asked = command.options.get("kind")
    skipped = next((each for each in standing.waiting if each.kind == PuzzleKind.RATED), None)
    if skipped and context.asks_first:
        question = msg("You have a rated puzzle open. Skipping it counts as a miss. Go ahead?")
        await require_consent(context, command, None, lines(note, question), msg("Yes, skip it"))
    new = await new_puzzle(context, standing, asked)
    give = _giving(context, new, kind=PuzzleKind.RATED, wish=asked)
    if not skipped:
        return await start_try(context, new, note, also=give)

    async def miss_and_give(transaction: Transaction, game: Game) -> None:
        puzzles = context.store.puzzles
        await puzzles.end_try(transaction, context.player, skipped.puzzle, context.now, solved=False, shown=False)
        await give(transaction, game)

    cost = msg("You skipped your last rated puzzle, so it counts as a miss.")
    return await start_try(context, new, lines(note, cost), also=miss_and_give)


async def _daily(context: Context, open_try: Game | None) -> Screen:
    today = day_of(context.now)
    daily = daily_puzzle(today)
    attempt = await context.store.puzzles.attempt(context.player, daily.id)
    is_new = not attempt or attempt.day != today
    if not is_new and open_try and puzzle_id(open_try) == daily.id:
        # Show the try under way. Only the player could see its table, so they may well have lost it.
        return await show(context, open_try, NOTHING)
    giving = (
        _giving(context, daily, kind=PuzzleKind.DAILY, day=today, **await deleted_daily_tries(context))
        if is_new
        else None
    )
    return await start_try(context, daily, await leave(context, open_try), today, giving)


def _waiting(standing: Progress, asked: str | None, open_try: Game | None, now: int) -> Attempt | None:
    """The puzzle to show before any new one: a rated puzzle that was shown but not tried, or else a mistake that is
    due.
    """

    def fits(attempt: Attempt) -> bool:
        if not attempt.due_at:
            # Its themes are hints, so asking for one must not reveal whether the puzzle has it.
            waiting = read_puzzle(attempt.text)
            return asked in (None, waiting.goal, waiting.table.variant.id, attempt.wish)
        is_due = attempt.due_at <= now
        return (is_due or not attempt.tries) if asked == "mistakes" else (is_due and not asked)

    on_show = open_try and puzzle_id(open_try)
    fitting = filter(fits, standing.waiting)
    return max(fitting, key=lambda each: (each.puzzle == on_show, each.kind == PuzzleKind.RATED), default=None)


def _giving(context: Context, new: Puzzle, **facts: object) -> Write:
    facts |= {"themes": " ".join(new.themes), "given_at": context.now}
    give = context.store.puzzles.give
    return lambda transaction, _: give(transaction, context.player, new.id, write_puzzle(new), new.rating, **facts)
