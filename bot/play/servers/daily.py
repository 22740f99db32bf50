"""/daily."""

from dataclasses import replace
from datetime import date

from bot.engine.count import count_words, counts_draws
from bot.engine.deals import Deal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.notation.commands import Command
from bot.play.calendar import day_number, day_of, time_and_wait
from bot.play.context import Context
from bot.play.display.table import switch_to
from bot.play.games.begin import PRACTICE, begin
from bot.play.modes import MODES
from bot.play.modes.daily import DAILY, attempt_was_deleted, has_practised, old_rule
from bot.play.screens import Audience, Screen
from bot.store.records import Aid, Game
from bot.store.secrecy import public_from
from bot.store.servers.dailies import Terms
from bot.text.messages import NOTHING, Message, joined, msg

_AS_LEFT = msg("Today's deal, as you left it.")


async def daily(context: Context, command: Command) -> Screen:
    variant, today = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)], day_of(context.now)
    store, next_deal = context.store, time_and_wait(public_from(today))
    context.expect(Audience.SEALED)
    if game := await store.games.daily_attempt(context.player, variant, today):
        over = msg("You have played today's deal. The next comes at {time}.", time=next_deal)
        return await switch_to(context, game, _AS_LEFT if game.playing else over)
    deal, terms = await deal_of(context, variant, today)
    if await attempt_was_deleted(context, variant):
        game = MODES[DAILY.repeats_as].new_game(context, deal, public_from(today))
        if earlier := await store.games.in_slot(context.player, game.slot):
            return await switch_to(context, earlier, _AS_LEFT)
        used = msg("You had your ranked attempt at today's deal before you deleted your data.")
        return await begin(context, game, joined([used, PRACTICE]))
    game = DAILY.new_game(context, deal, public_from(today))
    game, copied = replace(game, day=today, par=terms.shown_par), NOTHING
    if await has_practised(context, deal):
        game = replace(game, used_solver=True, aid=Aid.COPY)
        copied = msg("You have already practised on these cards, so it counts as assisted.")
    text = msg(
        "Daily {number}: the same winnable deal for everyone, and one ranked attempt. Only you see it.",
        number=day_number(today),
    )
    deadline = msg("To score, win or resign before the next deal, at {time}.", time=next_deal)
    return await begin(context, game, joined([text, copied, _par(game), old_rule(terms), deadline]))


def _par(game: Game) -> Message:
    # Translators: par, as in golf, is the number of moves to beat. Draws from the stock aren't card moves.
    if game.par is None:
        return NOTHING
    par = count_words(game.variant, game.par)
    if counts_draws(game.variant):
        return msg("Par is {moves}, draws included.", moves=par)
    return msg("Par is {moves}. Draws are free.", moves=par)


async def deal_of(context: Context, variant: Variant, day: date) -> tuple[Deal, Terms]:
    """A daily is drawn at random and saved, so nothing in the source or the date predicts it."""
    dailies = context.store.dailies
    while not (deal := (terms := await dailies.terms(variant, day)).deal):
        context.expect_wait(Audience.SEALED)
        found = await context.dealer.daily(variant, day)
        await dailies.propose(found.deal, day, found.line)
    return deal, terms
