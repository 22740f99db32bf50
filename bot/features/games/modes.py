"""The modes of ordinary games: ranked, from a fresh deal, and practice, on a deal that the player chose."""

from bot.engine.variants import VARIANTS
from bot.play.context import Context
from bot.play.display.endings import usual_ending
from bot.play.display.phrases import home_facts
from bot.play.screens import Note
from bot.play.tables.mode import NOT_BEGUN, Mode
from bot.store.records import Game, ModeName, Result
from bot.text.messages import NOTHING, Message, msg, plural


class Practice(Mode):
    """A deal code, a deck, a restart, Play again or Try my deal."""

    compared = True


class Ranked(Mode):
    """It counts in the player's records and on the boards."""

    compared = True

    def title(self, result: Result) -> Message:
        return VARIANTS[result.variant].name

    def cost_of_help(self, context: Context, game: Game, *, by_undo: bool = False) -> Message:
        if by_undo or game.result.assisted or not context.asks_first:
            return NOTHING
        return msg("This game is ranked, and unaided so far. With help it counts as assisted. Go ahead?")

    def cost_of_leaving(self, game: Game) -> Message:
        if not game.begun:
            return NOT_BEGUN
        return msg("It counts as a loss, with {home} of {cards} home.", **home_facts(game.result))

    async def ending(self, context: Context, game: Game) -> Note:
        return await usual_ending(context, game, await win_streak(context))


async def win_streak(context: Context) -> Message:
    wins = await context.store.results.win_streak(context.player)
    return plural("Streak: {count:,} win.", "Streak: {count:,} wins.", wins)


class Random(Ranked):
    random_deal = True


WINNABLE, RANDOM = Ranked(ModeName.WINNABLE), Random(ModeName.RANDOM)
PRACTICE = Practice(ModeName.PRACTICE)
