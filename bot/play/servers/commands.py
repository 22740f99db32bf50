"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.servers.daily import daily
from bot.play.servers.leaderboard import leaderboard, own_board
from bot.play.servers.par import par
from bot.play.servers.race import race, racing
from bot.play.servers.setup import configure, setup
from bot.play.servers.share import share
from bot.play.servers.try_my_deal import compare, try_deal

COMMANDS: dict[str, UseCase] = {
    "daily": daily,
    "par": par,
    "share": share,
    "leaderboard": leaderboard,
    "board": own_board,
    "race": race,
    "racing": racing,
    "setup": setup,
    "configure": configure,
    "try": try_deal,
    "compare": compare,
}
