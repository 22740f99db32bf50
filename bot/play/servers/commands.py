"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.servers.daily import daily
from bot.play.servers.leaderboard import leaderboard
from bot.play.servers.share import share
from bot.play.servers.try_my_deal import try_deal

COMMANDS: dict[str, UseCase] = {
    "daily": daily,
    "share": share,
    "leaderboard": leaderboard,
    "try": try_deal,
}
