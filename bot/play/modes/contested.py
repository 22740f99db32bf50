"""What the modes share whose wins are set beside other people's: on a board, in a race or through Try my deal."""

from dataclasses import replace

from bot.play.modes.mode import Mode
from bot.store.records import Aid, Game

# Each pause counts for up to a minute, so time alone would pass a win that was pasted in two halves.
FEWEST_COMMANDS_A_DECK = 4


class Contested(Mode):
    def judged(self, game: Game) -> Game:
        played = game.result.timed and len(game.history.lines) >= FEWEST_COMMANDS_A_DECK * game.variant.decks
        return game if played or game.result.assisted else replace(game, used_solver=True, aid=Aid.SPEED)
