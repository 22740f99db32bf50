"""Try from here: practice from a position in a review. It stands beside every game but the last such trial."""

from bot.engine.variants import VARIANTS
from bot.play.tables.mode import Mode
from bot.store.records import Game, ModeName, Result
from bot.text.messages import Message, msg


class Trial(Mode):
    repeats_as = ModeName.TRIAL
    rates_play = False  # the review has shown the cards

    def slot(self, game: Game) -> str:
        return self.name

    def title(self, result: Result) -> Message:
        return msg("{game}, practice from a review", game=VARIANTS[result.variant].name)


TRIAL = Trial(ModeName.TRIAL)
