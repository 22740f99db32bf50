"""Keeps the one ranked attempt fair against copies of its cards, and against deleting one's data to start again."""

from bot.days import day_of
from bot.engine.deals import Deal
from bot.engine.likeness import looks_like
from bot.engine.variants import VARIANTS, Variant
from bot.notation.verbs import DAILY_VARIANTS
from bot.play.context import Context
from bot.play.features import mode_of
from bot.store.records import Game
from bot.store.secrecy import public_from


async def seal_a_copy(context: Context, game: Game) -> Game:
    """Practice on today's cards is as secret as the daily, or anyone who wrote the cards down could ask for hints."""
    deal, today = game.history.deal, day_of(context.now)
    if not deal or game.embargoed(context.now):
        return game
    if any(looks_like(each.variant, each.deck, deal.deck) for each in await _todays_deals(context)):
        return mode_of(game).new_game(context, game.history.start, public_from(today))
    return game


async def _todays_deals(context: Context) -> list[Deal]:
    terms = [await context.store.dailies.terms(VARIANTS[each], day_of(context.now)) for each in DAILY_VARIANTS]
    return [each.deal for each in terms if each.deal]


async def keep_what_was_used(context: Context) -> bool:
    """Before the player's data is deleted, note today's attempts and practice. True if there were any."""
    store, today = context.store, day_of(context.now)
    facts = await store.dailies.attempts_used(context.player, today)
    for deal in await _todays_deals(context):
        if await store.dailies.has_practised(context.player, deal, today):
            facts.append(f"{deal.variant.id} copy")
    for fact in facts:
        await store.used_today.keep(context.player, today, fact)
    return bool(facts)


async def attempt_was_deleted(context: Context, variant: Variant) -> bool:
    return bool(await context.store.used_today.first_kept(context.player, day_of(context.now), variant.id))


async def has_practised(context: Context, deal: Deal) -> bool:
    """Whether the player has dealt today's cards in another game, even one that they have since deleted."""
    store, today = context.store, day_of(context.now)
    deleted = await store.used_today.first_kept(context.player, today, f"{deal.variant.id} copy")
    return bool(deleted) or await store.dailies.has_practised(context.player, deal, today)
