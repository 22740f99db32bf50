"""What this feature offers."""

from bot.features.games.modes import PRACTICE, RANDOM, WINNABLE
from bot.features.games.new import new
from bot.features.games.resign import resign
from bot.features.games.restart import again, restart
from bot.features.games.resume import games, resume, suggest_games
from bot.features.games.stock import stock
from bot.features.games.table import my_game, show_game, table
from bot.features.games.variants import variants
from bot.play.features import Feature

FEATURE = Feature(
    commands={
        "new": new,
        "restart": restart,
        "again": again,
        "resign": resign,
        "table": table,
        "mygame": my_game,
        "show": show_game,
        "stock": stock,
        "resume": resume,
        "games": games,
        "variants": variants,
    },
    dealing_verbs=["new", "deal"],
    modes=[WINNABLE, RANDOM, PRACTICE],
    suggestions={"resume": suggest_games},
)
