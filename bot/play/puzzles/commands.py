"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.puzzles.puzzle import puzzle
from bot.play.puzzles.tries import puzzling

COMMANDS: dict[str, UseCase] = {"puzzle": puzzle, "puzzling": puzzling}
