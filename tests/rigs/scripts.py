"""Ways to play without thought. Each gives its line, won or not."""

import random

from bot.engine.moves import DRAW
from bot.engine.shortcuts import home_moves
from bot.notation.commands import Line
from bot.notation.parser import parse
from bot.notation.perform import perform
from tests.rigs.plain import best_moves, play_plainly
from tests.rigs.world import actions_of, screen_of


def plain(table):
    return play_plainly(table, random.Random(0))


def home_only(table):
    """Sends cards home and draws. Only when a whole cycle sends none does it make one move as plain play would."""

    def chosen(now):
        for choose in (home_moves, best_moves):
            for draws, reached in enumerate(_cycle(now)):
                if moves := [move for move in choose(reached.view()) if move != DRAW]:
                    return [*[DRAW] * draws, moves[0]]
        return []

    return _played(table, chosen)


def _cycle(table):
    met = set()
    while len(table.waste) not in met:
        met.add(len(table.waste))
        yield table
        table = table.play(DRAW) if table.view().can_draw else table


def first_button(table):
    """Presses the first button under the table, for as long as that makes a move."""

    def pressed(now):
        line = parse(actions_of(screen_of(now))[0].command)
        return perform(now, line).moves if isinstance(line, Line) else ()

    return _played(table, pressed)


def _played(table, choose):
    line, met = [], set()
    while not table.won and table not in met:
        met.add(table)
        moves = choose(table)
        line, table = [*line, *moves], table.play_all(moves)
    return line


SCRIPTS = {"plain": plain, "home only": home_only, "first button": first_button}
