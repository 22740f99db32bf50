"""A past daily: that day's deal and par, played as often as one likes, and off the leaderboards."""

from dataclasses import replace
from datetime import date

from bot.days import day_number
from bot.engine.variants import VARIANTS, Variant
from bot.features.buttons import PAST_DAILIES
from bot.features.daily.deals import deal_of
from bot.features.daily.par import margin_in_words, par_in_words, pars_game
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.endings import usual_ending
from bot.play.display.table import switch_to
from bot.play.screens import Action, Note, Role, Screen
from bot.play.tables.mode import Mode
from bot.play.tables.starting import begin, clear_slot
from bot.store.records import Game, Result
from bot.text.messages import Message, joined, msg

_OFF_THE_BOARDS = msg("A past daily shows in your calendar, but in no streak or leaderboard.")


class PastDailyMode(Mode):
    compared = True  # Its count is set beside par, so a pasted win must not pass for a played win.
    repeats_as = "past daily"

    def slot(self, game: Game) -> str:
        """Each variant has one slot for past dailies, so they replace neither an ordinary game nor today's deal."""
        return f"{game.variant.id} past"

    def title(self, result: Result) -> Message:
        return msg("Past daily {number}, {game}", number=_number(result), game=VARIANTS[result.variant].name)

    async def ending(self, context: Context, game: Game) -> Note:
        text, actions = await usual_ending(context, game, joined([margin_in_words(game), _OFF_THE_BOARDS]))
        variant, number = game.variant, _number(game)
        calendar = Action(PAST_DAILIES.label, f"calendar {variant.id} {number}", replaces=False)
        more = [replace(each, role=Role.SECONDARY) for each in (calendar, pars_game(variant, number))]
        return Note(text, [*actions, *more])


async def past_daily(context: Context, command: Command, variant: Variant, day: date) -> Screen:
    context.expect(context.table_audience)
    deal, terms = await deal_of(context, variant, day)
    game = PAST_DAILY.new_game(context, deal, past_day=day, par=terms.shown_par)
    unfinished = await context.store.games.in_slot(context.player, game.slot)
    if unfinished and unfinished.past_day == day:
        return await switch_to(context, unfinished, msg("Welcome back."))
    ending = await clear_slot(context, command, game.slot)
    text = msg("Daily {number}, from {date}. It stays off the leaderboards.", number=day_number(day), date=str(day))
    return await begin(context, game, joined([text, par_in_words(game)]), ending)


def _number(game: Game | Result) -> int:
    assert game.past_day
    return day_number(game.past_day)


PAST_DAILY = PastDailyMode(PastDailyMode.repeats_as)
