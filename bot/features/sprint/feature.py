"""What this feature offers."""

from bot.features.sprint.mode import SPRINT
from bot.features.sprint.sprint import sprint
from bot.play.features import Feature

FEATURE = Feature(commands={"sprint": sprint}, modes=[SPRINT])
