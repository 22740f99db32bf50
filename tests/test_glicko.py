from statistics import mean, median

import pytest

from bot.glicko import Rating, after_try, untried
from bot.puzzles.supply import STARTER_RATINGS
from tests.rigs.puzzle_league import careers


def test_the_worked_example_of_glickmans_paper():
    results = [(Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)]
    value, deviation, volatility = Rating(1500, 200, 0.06).after(results)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


@pytest.mark.parametrize("solved", [True, False])
def test_what_the_player_gains_the_puzzle_loses(solved):
    player, puzzle = after_try(Rating(), untried(1400), solved)
    assert (player.value > 1500, puzzle.value < 1400) == (solved, solved)


def test_a_fair_puzzle_is_solved_two_times_in_three():
    assert 1 / (1 + 10 ** ((Rating(1800).fair_puzzle - 1800) / 400)) == pytest.approx(2 / 3)


@pytest.mark.slow
def test_simulated_players_settle_near_their_strength():
    players = list(careers(range(1300, 2500, 60), puzzles=30, seed=0))
    assert median(abs(player.ratings[-1] - player.truth) for player in players) < 100
    assert 0.58 < mean(mean(player.solved[10:]) for player in players) < 0.75


@pytest.mark.slow
def test_simulated_players_far_from_the_start_get_there():
    players = careers([2400] * 40, puzzles=len(STARTER_RATINGS) + 30, seed=0)
    assert median(player.ratings[-1] for player in players) == pytest.approx(2400, abs=100)
