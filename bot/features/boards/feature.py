"""What this feature offers."""

from bot.features.boards.leaderboard import leaderboard, own_board
from bot.play.features import Feature

FEATURE = Feature(
    commands={"leaderboard": leaderboard, "board": own_board},
    chat_only=["leaderboard", "board"],
)
