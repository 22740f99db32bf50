"""What this feature offers."""

from bot.features.records.history import history
from bot.features.records.replay import replay
from bot.features.records.stats import stats
from bot.play.features import Feature

FEATURE = Feature(
    commands={"stats": stats, "history": history, "replay": replay},
)
