"""What this feature offers."""

from bot.features.daily.calendar import calendar
from bot.features.daily.daily import daily, resume_as_practice
from bot.features.daily.fairness import keep_what_was_used, seal_a_copy
from bot.features.daily.jobs import DailyPosts, DealAhead, DropOldHashes
from bot.features.daily.mode import DAILY
from bot.features.daily.par import par
from bot.features.daily.past import PAST_DAILY
from bot.features.daily.share import share
from bot.play.features import Feature

FEATURE = Feature(
    commands={"daily": daily, "calendar": calendar, "par": par, "share": share},
    dealing_verbs=["daily"],
    modes=[DAILY, PAST_DAILY],
    jobs=[DailyPosts, DealAhead, DropOldHashes],
    chat_only=["share"],
    before_practice=seal_a_copy,
    resume_finished=resume_as_practice,
    before_deletion=keep_what_was_used,
)
