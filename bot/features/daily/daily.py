"""/daily: deals today's game or a past daily, or goes back to it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from bot.days import day_number, day_of, numbered_day, time_and_wait
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.buttons import PAST_DAILIES, PLAY_TODAYS_DEAL
from bot.features.daily.deals import deal_of
from bot.features.daily.fairness import attempt_was_deleted, has_practised
from bot.features.daily.mode import DAILY
from bot.features.daily.par import par_in_words
from bot.features.daily.past import past_daily
from bot.features.games.resume import is_wanted
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.table import switch_to
from bot.play.features import all_modes, title
from bot.play.screens import Action, Audience, Screen, Tone, refused
from bot.play.tables.finding import numbered_game
from bot.play.tables.starting import PRACTICE, add, begin
from bot.store.records import Aid, Status
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, joined, msg

_AS_LEFT = msg("Today's deal, as you left it.")


async def daily(context: Context, command: Command) -> Screen:
    variant, today = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)], day_of(context.now)
    number = command.number("number") or day_number(today)
    if number < day_number(today):
        return await past_daily(context, command, variant, numbered_day(number))
    if number > day_number(today):
        text = msg("Daily {number} is still to come. Today's is {today}.", number=number, today=day_number(today))
        return refused(text, Action(PLAY_TODAYS_DEAL, f"daily {variant.id}", Tone.PRIMARY), PAST_DAILIES)
    return await _todays_daily(context, variant, today)


async def _todays_daily(context: Context, variant: Variant, today: date) -> Screen:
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
    return await begin(context, game, joined([text, copied, par_in_words(game), deadline]))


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
