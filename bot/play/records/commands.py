"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.records.history import history
from bot.play.records.replay import replay
from bot.play.records.stats import stats

COMMANDS: dict[str, UseCase] = {
    "stats": stats,
    "history": history,
    "replay": replay,
}
