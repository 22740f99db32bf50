"""The one ranked attempt at a day's deal. Its cards are sealed until the day closes, and then it ends."""

from dataclasses import replace
from datetime import date

from bot.engine.count import count_words, counts_draws
from bot.engine.deals import Deal
from bot.engine.finish import finish_moves
from bot.engine.variants import VARIANTS, Variant
from bot.notation.verbs import DAILY_VARIANTS, PERIODS
from bot.play.calendar import day_number, day_of, run_ending
from bot.play.context import Context
from bot.play.modes.mode import Ending
from bot.play.modes.ranked import Ranked
from bot.play.phrases import PARS_GAME, against_par, home_facts
from bot.play.screens import Action, Role, Screen, Tone
from bot.store.games import Saving
from bot.store.records import Game, Origin, Result, Status
from bot.store.servers.dailies import Terms
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural


class Daily(Ranked):
    def slot(self, game: Game) -> str:
        """Its own, so that practice on the same cards never replaces it."""
        return f"{game.variant.id} attempt {game.sealed_until}"

    def title(self, result: Result) -> Message:
        return msg("Daily {number}, {game}", number=day_number(_day(result)), game=VARIANTS[result.variant].name)

    def warning_before_help(self, context: Context, game: Game) -> Message:
        if game.result.assisted:
            return NOTHING
        return msg("This is your one ranked attempt at this daily. With help it counts as assisted. Go ahead?")

    def warning_before_peeking_undo(self, game: Game) -> Message:
        if game.result.assisted:
            return NOTHING
        if not game.variant.hides_only_reserve:
            return msg(
                "That would take back a hidden card that you have seen, so this daily would count as assisted, and "
                "score only its cards home. Go ahead?"
            )
        return msg(
            "That would take back a reserve card that you have seen, so this daily would count as assisted, and score "
            "only its cards home. Go ahead?"
        )

    def cost_of_leaving(self, game: Game) -> Message:
        return joined([super().cost_of_leaving(game), msg("You get no second ranked attempt at this daily.")])

    async def finish(self, context: Context, game: Game, saving: Saving) -> None:
        await context.store.dailies.score(saving, game)

    def verdict(self, result: Result) -> Message:
        if result.status != Status.STOPPED:
            return super().verdict(result)
        return msg("**The day closed with {home} of {cards} home.**", **home_facts(result))

    async def standing(self, context: Context, game: Game) -> Message:
        days = run_ending(await context.store.results.days_won(game.player), _day(game))
        streak = plural("Daily streak: {count:,} day.", "Daily streak: {count:,} days.", days) if days else NOTHING
        return lines(await _points(context, game), joined([await super().standing(context, game), streak]))

    async def ending(self, context: Context, game: Game) -> Ending:
        text, actions = await super().ending(context, game)
        variant, number, more = game.variant.id, day_number(_day(game)), []
        if game.status is Status.STOPPED:
            more.append(Action(msg("Go on as practice"), f"resume {game.number}", Tone.GOOD))
        elif game.begun:
            more.append(Action(msg_as("button", "Share"), f"share {game.number}", Tone.GOOD))
        if game.guild:
            more.append(Action(PERIODS["league"], f"board league {variant} daily {number}", replaces=False))
        if day_of(context.now) > _day(game):
            more.append(Action(PARS_GAME, f"par {variant} {number}", replaces=False))
        return Ending(text, [*actions, *(replace(each, role=Role.SECONDARY) for each in more)])

    async def dress(self, context: Context, game: Game, screen: Screen) -> Screen:
        """Finish never builds, so where draws count, one press can cost many points."""
        is_offered = any(isinstance(each, Action) and each.command == "finish" for each in screen.actions)
        if not is_offered or not counts_draws(game.variant):
            return screen
        total = count_words(game.variant, game.counted + len(finish_moves(self.view(game))))
        note = msg("`/finish` would win in {moves}. Playing on by hand may save draws.", moves=total)
        return replace(screen, text=lines(screen.text, note))

    def as_practice(self, game: Game) -> Game:
        """An attempt that the end of its day stopped, from where it stood."""
        unranked = replace(game, origin=self.repeats_as, day=None, par=None, accuracy=None)
        return replace(unranked, status=Status.PLAYING, ended_at=None, slot=self.slot(game))


def _day(game: Game | Result) -> date:
    assert game.day
    return game.day


async def _points(context: Context, game: Game) -> Message:
    if game.status is Status.STOPPED:
        return msg("It counts as a loss, and earns no league points.")
    if not (score := await context.store.dailies.score_of(game)):
        return msg("It ended after its deal became public, so it earns no league points.")
    earned = plural("It earns **{count:,} league point**.", "It earns **{count:,} league points**.", score.points)
    margin = NOTHING
    if game.result.won and game.par:
        margin = msg("Par is {par}, so you are {margin}.", par=game.par, margin=against_par(game.counted, game.par))
    return joined([margin, earned, old_rule(await context.store.dailies.terms(game.variant, _day(game)))])


def old_rule(terms: Terms) -> Message:
    if par := terms.old_par:
        return msg("This week's points follow the old rule, which sets card moves against {par}.", par=par)
    return NOTHING


DAILY = Daily(Origin.DAILY)


async def keep_what_was_used(context: Context) -> bool:
    """Before the player's data is deleted, note today's attempts and practice. True if there were any."""
    store, today = context.store, day_of(context.now)
    facts = await store.dailies.attempts_used(context.player, today)
    for variant in DAILY_VARIANTS:
        deal = (await store.dailies.terms(VARIANTS[variant], today)).deal
        if deal and await store.dailies.has_practised(context.player, deal, today):
            facts.append(f"{variant} copy")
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
