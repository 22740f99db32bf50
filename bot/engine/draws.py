"""Plays many draws in a row by arithmetic, so that a hundred cost no more than one or two."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.engine.moves import DRAW, Move
from bot.engine.table import Table


def runs_of(moves: Iterable[Move]) -> Iterator[tuple[Move, int]]:
    """Each move with a count. Draws in a row become one entry, and every other move has the count 1."""
    for move, repeats in itertools.groupby(moves):
        times = len(list(repeats))
        yield from [(move, times)] if move == DRAW else [(move, 1)] * times


def play_runs(table: Table, runs: Iterable[tuple[Move, int]]) -> Table:
    """The table after the moves that `runs_of` gave. Raises IllegalMove."""
    for move, times in runs:
        table = table.play(move) if times == 1 else after_draws(table, times)
    return table


def after_draws(table: Table, times: int) -> Table:
    """The table after one draw or more. Raises IllegalMove if there is nothing to draw."""
    left = draws_left(table)
    if times <= left:
        return _last_draw(table, len(table.waste), times)
    if left:
        table = _last_draw(table, len(table.waste), left)
    if table.turnovers is not None:  # each pass is counted, and there are few
        table = table.play(DRAW)
        return after_draws(table, times - left - 1) if times > left + 1 else table
    whole_pass = -(-len(table.waste) // table.variant.draw) or 1
    return _last_draw(table, 0, (times - left - 1) % whole_pass + 1)


def draws_left(table: Table) -> int:
    """How many draws empty the stock."""
    return -(-len(table.stock) // table.variant.draw)


def _last_draw(table: Table, waste: int, times: int) -> Table:
    # The last draw is a real one, so that the table itself notes whether the stock has now been seen.
    cards, size = table.waste + table.stock, waste + (times - 1) * table.variant.draw
    return replace(table, waste=cards[:size], stock=cards[size:]).play(DRAW)
