"""What this feature offers."""

from bot.features.coaching.coach import coach, follow
from bot.features.coaching.hint import back, check, hint
from bot.play.features import Feature

FEATURE = Feature(
    commands={"coach": coach, "follow": follow, "hint": hint, "check": check, "back": back},
)
