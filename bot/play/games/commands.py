"""Which function answers each of this feature's verbs."""

from bot.play.context import UseCase
from bot.play.games.moves import choose, redo, undo
from bot.play.games.new import new
from bot.play.games.resign import resign
from bot.play.games.restart import again, restart
from bot.play.games.resume import games, resume
from bot.play.games.stock import stock
from bot.play.games.table import my_game, show_game, table

COMMANDS: dict[str, UseCase] = {
    "new": new,
    "restart": restart,
    "again": again,
    "resign": resign,
    "choose": choose,
    "undo": undo,
    "redo": redo,
    "table": table,
    "mygame": my_game,
    "show": show_game,
    "stock": stock,
    "resume": resume,
    "games": games,
}
