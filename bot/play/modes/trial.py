"""Try from here: practice from a position in a review. It stands beside every game but the last such trial."""

from bot.play.modes.mode import Mode
from bot.store.records import Game, Origin


class Trial(Mode):
    repeats_as = Origin.TRIAL
    rates_play = False  # the review has shown the cards

    def slot(self, game: Game) -> str:
        return self.origin


TRIAL = Trial(Origin.TRIAL)
