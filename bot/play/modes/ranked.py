"""A fresh deal from `/new`, which counts in the player's records and on the boards."""

from bot.engine.variants import VARIANTS
from bot.play.context import Context
from bot.play.modes.contested import Contested
from bot.play.modes.mode import NOT_BEGUN
from bot.play.phrases import home_facts
from bot.store.records import Game, Origin, Result
from bot.text.messages import NOTHING, Message, msg, plural


class Ranked(Contested):
    def title(self, result: Result) -> Message:
        return VARIANTS[result.variant].name

    def warning_before_help(self, context: Context, game: Game) -> Message:
        if game.result.assisted or not context.asks_first:
            return NOTHING
        return msg("This game is ranked, and unaided so far. With help it counts as assisted. Go ahead?")

    def cost_of_leaving(self, game: Game) -> Message:
        if not game.begun:
            return NOT_BEGUN
        return msg("It counts as a loss, with {home} of {cards} home.", **home_facts(game.result))

    async def standing(self, context: Context, game: Game) -> Message:
        wins = await context.store.results.win_streak(game.player)
        return plural("Streak: {count:,} win.", "Streak: {count:,} wins.", wins)


class Random(Ranked):
    random_deal = True


WINNABLE, RANDOM = Ranked(Origin.WINNABLE), Random(Origin.RANDOM)
