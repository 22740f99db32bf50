"""What this feature offers."""

from bot.features.setup.setup import configure, setup
from bot.play.features import Feature

FEATURE = Feature(
    commands={"setup": setup, "configure": configure},
    chat_only=["setup", "configure"],
)
