"""Glicko-2 ratings, for players and for puzzles. Each try is a rating period of its own."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from glicko2.math import mu_to_rating, phi_to_rd, rating_to_mu, rd_to_phi, update_rating

_TAU = 0.5
_NEW_PUZZLE = 150.0  # its deviation: a first rating is a fair guess
# Glicko-2 takes each try for a close contest. One that isn't says less, so a player who is far from 1500 would be held
# for certain long before getting there. So a try leaves at least this share of their deviation.
_DOUBT_KEPT = 0.94
_TWO_IN_THREE = 400 * math.log10(2)


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    def after(self, results: Iterable[tuple["Rating", bool]]) -> "Rating":
        """Each result is an opponent, and whether it was beaten."""
        games = [(rating_to_mu(other.value), rd_to_phi(other.deviation), float(won)) for other, won in results]
        new = update_rating(rating_to_mu(self.value), rd_to_phi(self.deviation), self.volatility, games, _TAU)
        return Rating(mu_to_rating(new.mu), phi_to_rd(new.phi), new.sigma)

    @property
    def fair_puzzle(self) -> float:
        """The rating of a puzzle that this player solves two times in three."""
        return self.value - _TWO_IN_THREE


def untried(first_rating: int) -> Rating:
    return Rating(first_rating, _NEW_PUZZLE)


def after_try(player: Rating, puzzle: Rating, solved: bool) -> tuple[Rating, Rating]:
    new = player.after([(puzzle, solved)])
    deviation = max(new.deviation, _DOUBT_KEPT * player.deviation)
    return new._replace(deviation=deviation), puzzle.after([(player, not solved)])
