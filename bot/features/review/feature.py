"""What this feature offers."""

from bot.features.review.retry import RETRY
from bot.features.review.review import review, show_me
from bot.features.review.trial import TRIAL
from bot.features.review.what_if import explore, show_win
from bot.play.features import Feature

FEATURE = Feature(
    commands={"review": review, "showme": show_me, "explore": explore, "showwin": show_win},
    modes=[RETRY, TRIAL],
)
