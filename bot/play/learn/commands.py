"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.learn.help import help_
from bot.play.learn.rules import rules

COMMANDS: dict[str, UseCase] = {
    "help": help_,
    "rules": rules,
}
