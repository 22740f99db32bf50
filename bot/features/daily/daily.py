"""/daily: deals today's game, or goes back to it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from bot.days import day_number, day_of, time_and_wait
from bot.engine.count import count_words, counts_draws
from bot.engine.deals import Deal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.buttons import PLAY_TODAYS_DEAL
from bot.features.daily.fairness import attempt_was_deleted, has_practised
from bot.features.daily.mode import DAILY
from bot.features.games.resume import is_wanted
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.table import switch_to
from bot.play.features import all_modes, title
from bot.play.screens import Action, Audience, Screen, Tone, refused
from bot.play.tables.finding import numbered_game
from bot.play.tables.starting import PRACTICE, add, begin
from bot.store.records import Aid, Game, Status
from bot.store.secrecy import public_from
from bot.store.servers.dailies import Terms
from bot.text.messages import NOTHING, Message, joined, msg

_AS_LEFT = msg("Today's deal, as you left it.")


async def daily(context: Context, command: Command) -> Screen:
    variant, today = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)], day_of(context.now)
    store, next_deal = context.store, time_and_wait(public_from(today))
    context.expect(Audience.SEALED)
    if context.state.known and (game := await store.games.daily_attempt(context.player, variant, today)):
        over = msg("You have played today's deal. The next comes at {time}.", time=next_deal)
        return await switch_to(context, game, _AS_LEFT if game.playing else over)
    deal, terms = await deal_of(context, variant, today)
    if await attempt_was_deleted(context, variant):
        game = all_modes()[DAILY.repeats_as].new_game(context, deal, public_from(today))
        if earlier := await store.games.in_slot(context.player, game.slot):
            return await switch_to(context, earlier, _AS_LEFT)
        used = msg("You had your ranked attempt at today's deal before you deleted your data.")
        return await begin(context, game, joined([used, PRACTICE]))
    closes, copied = public_from(today), NOTHING
    game = DAILY.new_game(context, deal, closes, day=today, par=terms.shown_par, deadline=closes)
    if await has_practised(context, deal):
        game = replace(game, helped=True, aid=Aid.COPY)
        copied = msg("You have already practised on these cards, so it counts as assisted.")
    text = msg(
        "Daily {number}: the same winnable deal for everyone, and one ranked attempt. Only you see it.",
        number=day_number(today),
    )
    deadline = msg("To score, win or resign before the next deal, at {time}.", time=next_deal)
    return await begin(context, game, joined([text, copied, _par(game), deadline]))


async def resume_as_practice(context: Context, wanted: Mapping[str, str]) -> Screen | None:
    """An attempt that midnight stopped goes on as practice, if /resume asks for `daily` or for its number."""
    stopped = await context.store.results.stopped(context.player, DAILY.name) if wanted.keys() - {"variant"} else []
    if not (found := next((game for game in stopped if is_wanted(game, wanted)), None)):
        offer = Action(PLAY_TODAYS_DEAL, "daily", Tone.PRIMARY)
        return refused(msg("You have no unfinished daily."), offer) if wanted.get("kind") == DAILY.name else None
    attempt = await numbered_game(context, found.number)
    game = replace(attempt, mode=DAILY.repeats_as, day=None, par=None, accuracy=None, deadline=None)
    game = replace(game, status=Status.PLAYING, ended_at=None, slot=DAILY.slot(attempt))
    game = await context.store.games.in_slot(context.player, game.slot) or await add(context, game)
    text = msg("That daily has closed ({game}), so it goes on as practice.", game=title(found))
    return await switch_to(context, game, text)


def _par(game: Game) -> Message:
    # Translators: par, as in golf, is the number of moves to beat. Draws from the stock aren't card moves.
    if game.par is None:
        return NOTHING
    par = count_words(game.variant, game.par)
    if counts_draws(game.variant):
        return msg("Par is {moves}, draws included.", moves=par)
    return msg("Par is {moves}. Draws are free.", moves=par)


async def deal_of(context: Context, variant: Variant, day: date) -> tuple[Deal, Terms]:
    """That day's deal, which is found now if need be.

    It is random and saved, so the source and the date can't predict it.
    """
    dailies = context.store.dailies
    while not (deal := (terms := await dailies.terms(variant, day)).deal):
        context.expect_wait(Audience.SEALED)
        found = await context.dealer.daily(variant, day)
        await dailies.propose(found.deal, day, found.line)
    return deal, terms
