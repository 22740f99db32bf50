"""The one ranked attempt at a day's deal. Its cards are sealed until the day closes, and then it ends."""

from dataclasses import replace
from datetime import date

from bot.days import day_number, day_of, run_ending
from bot.engine.count import count_words, counts_draws
from bot.engine.variants import VARIANTS
from bot.features.buttons import PAST_DAILIES
from bot.features.daily.par import margin_in_words, pars_game
from bot.features.games.modes import Ranked, win_streak
from bot.notation.verbs import PERIODS
from bot.play.context import Context
from bot.play.display.endings import usual_ending
from bot.play.display.phrases import home_facts
from bot.play.screens import Action, Note, Role, Screen, Tone
from bot.search.finish import finish_moves
from bot.store.games import Transaction
from bot.store.records import Game, ModeName, Result, Status
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural


class DailyMode(Ranked):
    def slot(self, game: Game) -> str:
        """The attempt has a slot of its own, so that practice on the same cards never replaces it."""
        return f"{game.variant.id} attempt {game.sealed_until}"

    def title(self, result: Result) -> Message:
        return msg("Daily {number}, {game}", number=day_number(_day(result)), game=VARIANTS[result.variant].name)

    def cost_of_help(self, context: Context, game: Game, *, by_undo: bool = False) -> Message:
        if game.result.assisted:
            return NOTHING
        if not by_undo:
            return msg("This is your one ranked attempt at this daily. With help it counts as assisted. Go ahead?")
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

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        await super().save_end(context, transaction, game)
        if game.status is not Status.STOPPED:  # Left unfinished, it scores nothing, so no board waits for its player.
            await context.store.dailies.score(transaction, game)

    async def ending(self, context: Context, game: Game) -> Note:
        days = run_ending(await context.store.results.days_won(game.player), _day(game))
        streak = plural("Daily streak: {count:,} day.", "Daily streak: {count:,} days.", days) if days else NOTHING
        effect = lines(await _points(context, game), joined([await win_streak(context), streak]))
        closed = msg("**The day closed with {home} of {cards} home.**", **home_facts(game.result))
        text, actions = await usual_ending(context, game, effect, closed if game.status is Status.STOPPED else NOTHING)
        variant, number, more = game.variant.id, day_number(_day(game)), []
        if game.status is Status.STOPPED:
            more.append(Action(msg("Go on as practice"), f"resume {game.number}", Tone.GOOD))
        elif game.begun:
            more.append(Action(msg_as("button", "Share"), f"share {game.number}", Tone.GOOD))
        if game.guild:
            more.append(Action(PERIODS["league"], f"board league {variant} daily {number}", replaces=False))
        if day_of(context.now) > _day(game):
            more.append(pars_game(game.variant, number))
        more.append(replace(PAST_DAILIES, command=f"calendar {variant}"))
        return Note(text, [*actions, *(replace(each, role=Role.SECONDARY) for each in more)])

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        """Say what /finish would cost. It never builds on the tableau, so where draws count it can lose many points."""
        is_offered = any(isinstance(each, Action) and each.command == "finish" for each in screen.actions)
        if not is_offered or not counts_draws(game.variant):
            return screen
        total = count_words(game.variant, game.scored_moves + len(finish_moves(self.view(game))))
        note = msg("`/finish` would win in {moves}. Playing on by hand may save draws.", moves=total)
        return replace(screen, text=lines(screen.text, note))


def _day(game: Game | Result) -> date:
    assert game.day
    return game.day


async def _points(context: Context, game: Game) -> Message:
    if game.status is Status.STOPPED:
        return msg("It counts as a loss, and earns no league points.")
    if not (score := await context.store.dailies.score_of(game)):
        return msg("It ended after its deal became public, so it earns no league points.")
    earned = plural("It earns **{count:,} league point**.", "It earns **{count:,} league points**.", score.points)
    return joined([margin_in_words(game), earned])


DAILY = DailyMode(ModeName.DAILY)
