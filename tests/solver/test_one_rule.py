"""Only a variant's building rule is changed, and everything else must follow it."""

from dataclasses import replace

import pytest

from bot.coach.selfplay import coached_game
from bot.engine.errors import IllegalMove
from bot.engine.moves import read_move
from bot.engine.variants import CANFIELD, STRICT, Building
from bot.solver.search import Verdict, solve
from tests.samples import table
from tests.solver.test_pruning import engine_wins, small_table


@pytest.mark.parametrize(("building", "wanted"), [(Building.IN_SUIT, "8♥"), (Building.ANY_SUIT, "any 8")])
def test_the_solver_the_coach_and_refusals_follow_the_building_rule(building, wanted):
    variants = [replace(variant, building=building) for variant in (CANFIELD, STRICT)]
    starts = [small_table(variant, seed, 4, 7, piles=2) for variant in variants for seed in range(16)]
    known = [(start, wins) for start in starts if (wins := engine_wins(start, 400)) is not None]
    verdicts = {(wins, solve(start, 60).verdict) for start, wins in known}
    assert verdicts == {(True, Verdict.WINNABLE), (False, Verdict.UNWINNABLE)}
    assert any(list(coached_game(start))[-1][1].won for start, wins in known[:8] if wins)
    with pytest.raises(IllegalMove, match=f"2♣ can't go on 9♥: t2 needs {wanted}."):
        replace(table("2C", "9H"), variant=variants[0]).play(read_move("move t1 t2 1"))
