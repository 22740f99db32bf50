"""The core's source gives the same answers whether it is compiled or not."""

import pytest

from bot.engine.deals import shuffle
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.search import habits, position, solver
from bot.search.cards import DECK
from bot.search.core import exports
from bot.search.limit import Limit
from bot.search.native import COMPILED
from tests.search.small_games import small_table

pytestmark = pytest.mark.skipif(not COMPILED, reason="there is no compiled core to compare with")


def answers(variant):
    dealt = position.position_of(Table.deal(variant, shuffle("x1", variant.decks)))
    small = [position.position_of(small_table(variant, seed, 3, 5, piles=2)) for seed in range(2)]
    wins = [solver.find_win(start, Limit(positions=150)) for start in (dealt, *small)]
    core, board = solver.core, solver.core.Board(dealt, DECK)
    easier_games = [(core.SparesGame, core.suits_spares_game), (core.GapsGame, core.suits_gaps_game)]
    easier = [game(board, 100) for game, suits in easier_games if suits(variant)]
    return (
        dealt.steps(),
        wins,
        [(each.advance(100), each.is_lost(), each.searched()) for each in easier],
        next(habits.casual_games(small[0])),
    )


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in {"klondike", "strict", "rainbow"} else pytest.mark.slow)
        for name in VARIANTS
    ],
)
def test_both_find_the_same_lines(name, monkeypatch):
    compiled = answers(VARIANTS[name])
    for module in (habits, position, solver):
        monkeypatch.setattr(module, "core", exports)
    assert answers(VARIANTS[name]) == compiled
