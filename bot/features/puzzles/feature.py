"""What this feature offers."""

from bot.features.puzzles.deletion import keep_daily_tries
from bot.features.puzzles.mode import PUZZLE
from bot.features.puzzles.puzzle import puzzle
from bot.features.puzzles.tries import puzzling
from bot.play.features import Feature

FEATURE = Feature(
    commands={"puzzle": puzzle, "puzzling": puzzling},
    modes=[PUZZLE],
    chat_only=["puzzling share"],
    before_deletion=keep_daily_tries,
)
