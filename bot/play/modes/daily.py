"""The one ranked attempt at a day's deal. Its cards are sealed until the day closes."""

from datetime import date

from bot.engine.variants import VARIANTS
from bot.notation.verbs import PERIODS
from bot.play.calendar import daily_streak, day_number
from bot.play.context import Context
from bot.play.modes.mode import Ending
from bot.play.modes.ranked import Ranked
from bot.play.phrases import against_par
from bot.play.screens import Action, Role, Tone
from bot.store.records import Game, Origin, Result
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural


class Daily(Ranked):
    def title(self, result: Result) -> Message:
        return msg("Daily {number}, {game}", number=day_number(_day(result)), game=VARIANTS[result.variant].name)

    def warning_before_help(self, context: Context, game: Game) -> Message:
        if game.result.assisted:
            return NOTHING
        return msg("This is your one ranked attempt at this daily. With help it counts as assisted. Go ahead?")

    def cost_of_leaving(self, game: Game) -> Message:
        return joined([super().cost_of_leaving(game), msg("You get no second ranked attempt at this daily.")])

    async def standing(self, context: Context, game: Game) -> Message:
        days = daily_streak(await context.store.results.days_won(game.player), _day(game))
        streak = plural("Daily streak: {count:,} day.", "Daily streak: {count:,} days.", days)
        return lines(await _points(context, game), joined([await super().standing(context, game), streak]))

    async def ending(self, context: Context, game: Game) -> Ending:
        text, actions = await super().ending(context, game)
        share = Action(msg_as("button", "Share"), f"share {game.number}", Tone.GOOD, Role.SECONDARY)
        league = Action(PERIODS["league"], f"board league {game.variant.id}", role=Role.SECONDARY, replaces=False)
        return Ending(text, [*actions, *[share] * game.begun, *[league] * bool(game.guild)])


def _day(game: Game | Result) -> date:
    assert game.day
    return game.day


async def _points(context: Context, game: Game) -> Message:
    dailies = context.store.dailies
    par = await dailies.par(game.variant, _day(game))
    points = await dailies.points_of(game, _day(game), par)
    if points is None:
        return msg("It ended after its deal became public, so it earns no league points.")
    earned = plural("It earns **{count:,} league point**.", "It earns **{count:,} league points**.", points)
    if not game.result.won or game.par is None:
        return earned
    margin = msg("Par is {par}, so you are {margin}.", par=game.par, margin=against_par(game.counted, game.par))
    return joined([margin, earned])


DAILY = Daily(Origin.DAILY)
