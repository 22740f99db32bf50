"""The plain player: greedy, with no plan, and seeing only face-up cards."""

import random

from bot.engine.moves import DRAW, Area, Draw, Move, Transfer
from bot.engine.rules import legal_transfers
from bot.engine.table import Table
from bot.engine.view import View

_RESERVE_HOME, _TABLEAU_HOME, _RESERVE_BUILD, _WHOLE_PILE, _WASTE_HOME, _UNCOVER, _WASTE_BUILD = range(7)


def best_moves(view: View) -> list[Move]:
    """The moves that the plain player likes best, and equally. It draws when it likes none."""
    ranked = [(rank, move) for move in legal_transfers(view) if (rank := _rank(view, move)) is not None]
    if not ranked:
        return [DRAW] if view.can_draw else []
    best = min(rank for rank, _ in ranked)
    return [move for rank, move in ranked if rank == best]


def _rank(view: View, move: Transfer) -> int | None:
    """Lower is better. None is a move that the plain player never makes."""
    home = move.target is Area.FOUNDATION
    if move.source is Area.RESERVE:
        return _RESERVE_HOME if home else _RESERVE_BUILD
    if move.source is Area.WASTE:
        return _WASTE_HOME if home else _WASTE_BUILD
    if isinstance(move.source, Area):
        return None
    if home:
        return _TABLEAU_HOME
    left = view.tableau[move.source][: -move.count]
    if not left:
        return _WHOLE_PILE
    onto_space = isinstance(move.target, int) and not view.tableau[move.target]
    return _UNCOVER if view.fits_home(left[-1]) and not onto_space else None


def play_plainly(table: Table, rng: random.Random) -> list[Move]:
    """The plain player's line, until it wins or has drawn through a whole cycle without another move."""
    line: list[Move] = []
    idle: set[int] = set()  # the sizes of the waste drawn from since a card last moved
    while moves := best_moves(table.view()):
        move = rng.choice(moves)
        if not isinstance(move, Draw):
            idle.clear()
        elif len(table.waste) in idle:
            break
        else:
            idle.add(len(table.waste))
        line.append(move)
        table = table.play(move)
    return line
