"""Which function answers each of this feature's verbs."""

from bot.play.account.mydata import mydata
from bot.play.account.settings import settings
from bot.play.account.touch import touch
from bot.play.context import UseCase

COMMANDS: dict[str, UseCase] = {
    "settings": settings,
    "mydata": mydata,
    "touch": touch,
}
