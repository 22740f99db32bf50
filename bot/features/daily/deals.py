"""Finds the deal of a day."""

from datetime import date

from bot.coach.daily import fair_daily
from bot.days import day_of
from bot.engine.deals import Deal
from bot.engine.variants import Variant
from bot.play.context import Context
from bot.play.screens import Audience
from bot.store.servers.dailies import Terms


async def deal_of(context: Context, variant: Variant, day: date) -> tuple[Deal, Terms]:
    """That day's deal, which is found now if need be.

    It is random and saved, so the source and the date can't predict it. Players can ask for any number of past days,
    so those searches wait in a queue of their own.
    """
    dailies, is_past = context.store.dailies, day < day_of(context.now)
    while not (deal := (terms := await dailies.terms(variant, day)).deal):
        context.expect_wait(context.table_audience if is_past else Audience.SEALED)
        async with context.step_aside():  # The search is long, so the player's other games go on meanwhile.
            found = await context.dealer.search(fair_daily, variant, day, urgent=not is_past)
        await dailies.propose(found.deal, day, found.line)
    return deal, terms
