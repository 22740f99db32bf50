"""What the rest of the search uses of the core."""

from bot.search.core.beam import Beam
from bot.search.core.board import Board, position_after
from bot.search.core.easier import EasierGame
from bot.search.core.explorer import ClearingExplorer, Explorer, HomeExplorer, ProgressExplorer, WinExplorer
from bot.search.core.gaps import GapsGame, suits_gaps_game
from bot.search.core.lookahead import Lookahead, moves_left
from bot.search.core.moves import Moves
from bot.search.core.plain import PlainPlayer, RoutineExplorer
from bot.search.core.planner import Planner, prices_needed
from bot.search.core.playouts import Playouts
from bot.search.core.solver import Solver
from bot.search.core.spares import SparesGame, suits_spares_game
from bot.search.core.training import Training
from bot.search.core.value import Value

__all__ = [
    "Beam",
    "Board",
    "ClearingExplorer",
    "EasierGame",
    "Explorer",
    "GapsGame",
    "HomeExplorer",
    "Lookahead",
    "Moves",
    "PlainPlayer",
    "Planner",
    "Playouts",
    "ProgressExplorer",
    "RoutineExplorer",
    "Solver",
    "SparesGame",
    "Training",
    "Value",
    "WinExplorer",
    "moves_left",
    "position_after",
    "prices_needed",
    "suits_gaps_game",
    "suits_spares_game",
]
