"""/daily."""

from dataclasses import replace
from datetime import date, timedelta

from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD, VARIANTS, Variant
from bot.notation.commands import Command
from bot.play.calendar import day_number, day_of, start_of
from bot.play.context import Context
from bot.play.display.table import switch_to
from bot.play.games.begin import begin, fresh_game
from bot.play.replies import Audience, Reply
from bot.store.records import Origin
from bot.text.messages import msg


async def daily(context: Context, command: Command) -> Reply:
    variant, today = VARIANTS[command.options.get("variant", CANFIELD.id)], day_of(context.now)
    context.expect_audience(Audience.SEALED)
    if loaded := await context.store.games.daily_attempt(context.player, variant, today):
        over = msg("You have played today's deal. The next comes at midnight UTC.")
        return await switch_to(context, loaded, msg("Today's deal, as you left it.") if loaded.game.playing else over)
    game = fresh_game(context, await _deal_of(context, variant, today), Origin.DAILY)
    game = replace(game, day=today, sealed_until=start_of(today + timedelta(days=1)))
    text = msg(
        "Daily {number}: the same winnable deal for everyone, and one ranked attempt. Only you see it.",
        number=day_number(today),
    )
    return await begin(context, game, text)


async def _deal_of(context: Context, variant: Variant, day: date) -> Deal:
    """A daily is drawn at random and saved, so nothing in the source or the date predicts it."""
    games = context.store.games
    while not (deal := await games.daily_deal(variant, day)):
        await games.propose_daily(await context.dealer.winnable(variant), day)
    return deal
