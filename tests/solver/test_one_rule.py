"""Only the engine's building rule is changed, and everything else must follow it."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from bot.coach.selfplay import coached_game
from bot.engine.errors import IllegalMove
from bot.engine.moves import read_move
from bot.engine.variants import CANFIELD, STRICT
from bot.solver.search import Verdict, solve
from tests.rigs.other_rules import build_by
from tests.samples import table
from tests.solver.test_pruning import engine_wins, small_table


def outcomes():
    """Runs in a fresh process, which has worked nothing out under the real rule."""
    starts = [small_table(variant, seed, 4, 7, piles=2) for variant in (CANFIELD, STRICT) for seed in range(16)]
    known = [(start, wins) for start in starts if (wins := engine_wins(start, 400)) is not None]
    verdicts = {(wins, solve(start, 60).verdict) for start, wins in known}
    coach_wins = {list(coached_game(start))[-1][1].won for start, wins in known[:8] if wins}
    with pytest.raises(IllegalMove) as refused:
        table("2C", "9H").play(read_move("move t1 t2 1"))
    return verdicts, coach_wins, str(refused.value)


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        ("same suit", "8♥"),
        pytest.param("same colour", "a red 8", marks=pytest.mark.slow),
        pytest.param("any other suit", "8♣ or 8♦ or 8♠", marks=pytest.mark.slow),
    ],
)
def test_the_solver_the_coach_and_refusals_follow_the_engines_rule(rule, wanted):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), build_by, (rule,)) as fresh:
        verdicts, coach_wins, refusal = fresh.submit(outcomes).result()
    assert verdicts == {(True, Verdict.WINNABLE), (False, Verdict.UNWINNABLE)}
    assert True in coach_wins
    assert refusal == f"2♣ can't go on 9♥: t2 needs {wanted}."
