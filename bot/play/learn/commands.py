"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.learn.help import commands, help_
from bot.play.learn.lesson import lesson
from bot.play.learn.rules import rules

COMMANDS: dict[str, UseCase] = {
    "help": help_,
    "commands": commands,
    "rules": rules,
    "lesson": lesson,
}
