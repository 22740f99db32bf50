"""Stops /mydata delete from giving back the tries at today's puzzle."""

from bot.days import day_of
from bot.features.puzzles.mode import PUZZLE, card_moves_in, puzzle_id
from bot.play.context import Context
from bot.puzzles.supply import daily_puzzle
from bot.store.puzzles import DAILY_TRIES

# Every state of a daily puzzle once a try is used, as an attempt's `tries` and `solved_on`. The furthest comes first.
_DAILY_STATES = {
    **{f"puzzle solved on {number}": (number, number) for number in range(1, DAILY_TRIES + 1)},
    **{f"puzzle missed {number}": (number, None) for number in range(DAILY_TRIES, 0, -1)},
}


async def keep_daily_tries(context: Context) -> bool:
    """Before the player's data is deleted, note their tries at today's puzzle. True if they had used any."""
    store, today = context.store, day_of(context.now)
    attempt = await store.puzzles.attempt(context.player, daily_puzzle(today).id)
    if not attempt or attempt.day != today:
        return False
    table = await store.games.in_slot(context.player, PUZZLE.name)
    left_unfinished = bool(table and puzzle_id(table) == attempt.puzzle and card_moves_in(table))
    state = (attempt.solved_on or min(attempt.tries + left_unfinished, DAILY_TRIES), attempt.solved_on)
    facts = [fact for fact, its_state in _DAILY_STATES.items() if its_state == state]
    for fact in facts:
        await store.used_today.keep(context.player, today, fact)
    return bool(facts)


async def deleted_daily_tries(context: Context) -> dict[str, int | None]:
    """The columns that put a new attempt at today's puzzle back where the player's deleted one stood."""
    fact = await context.store.used_today.first_kept(context.player, day_of(context.now), *_DAILY_STATES)
    tries, solved_on = _DAILY_STATES[fact] if fact else (0, None)
    return {"tries": tries, "solved_on": solved_on}
