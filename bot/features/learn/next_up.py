"""The next good thing, which every finished table offers as one button."""

from dataclasses import replace

from bot.days import day_of
from bot.engine.variants import DEFAULT_VARIANT
from bot.features.buttons import A_PUZZLE, TODAYS_DEAL, TODAYS_PUZZLE
from bot.play.context import Context
from bot.play.features import mode_of
from bot.play.screens import Action, Role, Tone
from bot.puzzles.supply import daily_puzzle
from bot.store.records import Game


async def next_up(context: Context, game: Game) -> list[Action]:
    """Today's deal until it is finished, then today's puzzle, and then any puzzle.

    A side table, such as a puzzle's, has its own way on, so it offers only today's deal.
    """
    store, today = context.store, day_of(context.now)
    variant = game.variant if game.variant.has_daily else DEFAULT_VARIANT
    if mode_of(game).shared:  # Everyone sees the same buttons, whatever they have played today.
        offer = replace(TODAYS_DEAL, command=f"daily {variant.id}", for_anyone=True)
    elif not await store.results.finished_a_daily(context.player, today):
        offer = replace(TODAYS_DEAL, command=f"daily {variant.id}", tone=Tone.GOOD)
    elif not mode_of(game).on_record:
        return []
    else:
        attempt = await store.puzzles.attempt(context.player, daily_puzzle(today).id)
        is_done = attempt and attempt.day == today and attempt.is_settled
        offer = A_PUZZLE if is_done else replace(TODAYS_PUZZLE, tone=Tone.GOOD)
    return [replace(offer, role=Role.SECONDARY)]
