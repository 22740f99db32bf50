"""What this feature offers."""

from bot.features.buttons import TODAYS_DEAL, TODAYS_PUZZLE, WITH_FRIENDS
from bot.features.learn.first_table import first_table
from bot.features.learn.help import commands, help_
from bot.features.learn.lesson import lesson
from bot.features.learn.lesson_mode import LESSON
from bot.features.learn.next_up import next_up
from bot.features.learn.rules import rules
from bot.play.features import Feature

FEATURE = Feature(
    commands={"help": help_, "commands": commands, "rules": rules, "lesson": lesson},
    modes=[LESSON],
    after_game=next_up,
    first_table=first_table,
    table_menu=[TODAYS_DEAL, TODAYS_PUZZLE, WITH_FRIENDS],
)
