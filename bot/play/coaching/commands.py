"""Which function answers each of this feature's verbs."""

from bot.play.coaching.coach import coach, follow
from bot.play.coaching.hint import back, check, hint
from bot.play.coaching.review import review, show_me
from bot.play.coaching.what_if import explore, show_win
from bot.play.context import UseCase

COMMANDS: dict[str, UseCase] = {
    "coach": coach,
    "follow": follow,
    "hint": hint,
    "check": check,
    "back": back,
    "review": review,
    "showme": show_me,
    "explore": explore,
    "showwin": show_win,
}
