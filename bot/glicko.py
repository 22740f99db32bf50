"""Glicko-2 ratings, for players and for puzzles. Each try is a rating period of its own.

The formulas are from Mark Glickman's "Example of the Glicko-2 system", whose worked example is a test.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

_SCALE = 173.7178  # rating points to one unit of the paper's scale
_TAU = 0.5  # limits how fast volatility changes
_BISECTIONS = 40
_NEW_PUZZLE = 150.0  # a new puzzle's deviation. It is small because the puzzle's first rating is a fair guess.
# Glicko-2 grows sure of a rating as if every try were a close contest. A player far from 1500 would then stop moving
# long before reaching their true rating. So each try keeps at least this share of the player's deviation.
_DOUBT_KEPT = 0.94
_TWO_IN_THREE = 400 * math.log10(2)


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    def after(self, results: Iterable[tuple["Rating", bool]]) -> "Rating":
        """Each result is an opponent, and whether it was beaten."""
        information = surprise = 0.0  # the paper's 1/v and delta/v
        for opponent, won in results:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-weight * (self.value - opponent.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (won - expected)
        variance = (self.deviation / _SCALE) ** 2
        volatility = _new_volatility(self.volatility, variance + 1 / information, surprise / information)
        variance = 1 / (1 / (variance + volatility**2) + information)
        return Rating(self.value + _SCALE * variance * surprise, _SCALE * math.sqrt(variance), volatility)

    @property
    def fair_puzzle(self) -> float:
        """The rating of a puzzle that this player solves two times in three."""
        return self.value - _TWO_IN_THREE


def _new_volatility(old: float, variance: float, improvement: float) -> float:
    """The paper's step 5: finds where its function f, of the logarithm of the squared volatility, is zero."""
    start = math.log(old**2)

    def f(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    low, high = start - _TAU, start + _TAU
    while f(high) > 0:
        high += _TAU
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (middle, high) if f(middle) > 0 else (low, middle)
    return math.exp(low / 2)


def untried(first_rating: int) -> Rating:
    return Rating(first_rating, _NEW_PUZZLE)


def after_try(player: Rating, puzzle: Rating, solved: bool) -> tuple[Rating, Rating]:
    new = player.after([(puzzle, solved)])
    deviation = max(new.deviation, _DOUBT_KEPT * player.deviation)
    return new._replace(deviation=deviation), puzzle.after([(player, not solved)])
