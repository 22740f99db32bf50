"""The one judge of chances. It plays positions out against guesses at the hidden cards.

The guesses depend on nothing but which cards are hidden. So a position has the same chance whoever asks and whatever
was asked before, and two positions with the same cards hidden are always compared on the same guesses.
"""

import math
import zlib
from statistics import fmean
from typing import NamedTuple

from bot.coach.model import model_for
from bot.search.native import affordable, core
from bot.search.position import Position
from bot.search.steps import Steps

MATTERS = 0.05  # a smaller fall in the chance is no mistake
_BEYOND_DOUBT, _CONFIRMED = 3.5, 1.0  # standard errors
_HORIZON = 13  # plans; cards that turn up later say little about today's choice
_FEW = 6  # with no more hidden cards than this, the guesses go through every order in turn


class Skill(NamedTuple):
    """How well a playout plays."""

    breadth: int  # positions that it looks at for each plan
    patience: int  # the most that it looks at, while it has found no plan
    solves_from: int  # with this few cards hidden, the solver takes over, and is shown the guess
    horizon: int  # after this many plans it stops, and scores the value of its position


# Plans are compared in two ways, whose faults differ. A short playout is blind, but it misses clever ways out. A
# hurried solver finds those, but it is shown the whole guess, so it never has to hedge.
QUICK = Skill(10, 500, 3, 5)
PEEKING = Skill(0, 300, 1_000, 1)
CAREFUL = Skill(16, 2_500, 3, _HORIZON)  # behind every chance
SOLVING = Skill(0, 2_500, 1_000, 1)  # blended into every chance: the coach gets out of tight spots that playouts don't
THOROUGH = Skill(120, 12_000, 3, _HORIZON)  # to confirm a mistake


class Effort(NamedTuple):
    plans: int = 32  # that are played out
    playouts: int = 700  # to choose among them
    fewest_guesses: int = 40  # behind a chance
    most_guesses: int = 200
    error: float = 0.035  # a chance needs no more guesses once its standard error is this small


EFFORT = Effort()


class TrialGame(NamedTuple):
    start: Position  # with the guessed cards in place
    steps: Steps
    got_stuck: bool


class Judge:
    """For every position in which the same cards are hidden as in the given position."""

    def __init__(self, position: Position) -> None:
        self.variant, self.hidden, self.model = position.variant, position.hidden, model_for(position.variant)
        cheaper = self.variant.decks**2 * max(4, self.variant.piles) / 4  # a larger table makes a playout dearer
        self.effort = EFFORT._replace(
            plans=max(2, EFFORT.plans // self.variant.decks),
            playouts=affordable(round(EFFORT.playouts / cheaper)),
            fewest_guesses=max(4, affordable(EFFORT.fewest_guesses // self.variant.decks)),
            most_guesses=max(8, affordable(EFFORT.most_guesses // self.variant.decks)),
        )
        self.playout_length = min(
            _HORIZON, max(1, len(self.hidden) - position.unseen_stock * (not self.variant.passes))
        )
        self._orders = math.factorial(len(self.hidden)) if len(self.hidden) <= _FEW else 10**6
        self._playouts = core.Playouts(position, self.model.weights, self.model.prices, THOROUGH.patience)
        self._scores: dict[tuple[Position, Skill], list[float]] = {}

    def chance(self, position: Position) -> float:
        return self._chance_from(self.careful_scores(position))

    def careful_scores(self, position: Position) -> list[float]:
        """As many as it takes to know their mean. That is fewer where nearly all are alike."""
        guesses = self.effort.fewest_guesses
        while guesses < self.effort.most_guesses and _error(self._blended(position, guesses)) > self.effort.error:
            guesses += self.effort.fewest_guesses
        return self._blended(position, guesses)

    def estimate(self, position: Position, guesses: int) -> float:
        """A quick score that is good only for comparing plans."""
        # With limited passes most of the skill lies in not knowing the stock, so peeking at it would mislead.
        skills = (QUICK, PEEKING) if self.variant.passes is None else (QUICK,)
        return fmean(fmean(self.scores(position, guesses, skill)) for skill in skills)

    def is_clearly_better(self, first: Position, second: Position) -> bool:
        """By enough to matter, by more than sampling could explain, and in stronger play as well."""
        if self.chance(first) - self.chance(second) < MATTERS:
            return False
        guesses = self.effort.most_guesses
        fall = self._chance_from(self._blended(first, guesses)) - self._chance_from(self._blended(second, guesses))
        if fall < MATTERS or self.lead(first, second, guesses) < _BEYOND_DOUBT:
            return False
        gaps = self._gaps(first, second, self.effort.fewest_guesses, THOROUGH)
        return fmean(gaps) >= max(MATTERS / 2, _CONFIRMED * _error(gaps) * (len(gaps) <= self._orders))

    def lead(self, first: Position, second: Position, guesses: int, skill: Skill = CAREFUL) -> float:
        """By how many standard errors the first position scores higher."""
        gaps = self._gaps(first, second, guesses, skill)
        return fmean(gaps) / max(0.005, _error(gaps))

    def scores(self, position: Position, guesses: int, skill: Skill = CAREFUL) -> list[float]:
        """On the first so many guesses."""
        position = _without_idle_draws(position)
        scores = self._scores.setdefault((position, skill), [])
        if len(scores) < (different := min(guesses, self._orders)):
            self._start_from(position, skill)
            scores += self._playouts.scores(len(scores), different, skill.horizon)
        return scores[:guesses] if guesses <= self._orders else scores * -(-guesses // self._orders)

    def trials(self, position: Position, guesses: int) -> list[TrialGame]:
        """Playouts with their steps, as far as the last card that turns up."""
        self._start_from(position := _without_idle_draws(position), CAREFUL)
        games = (self._playouts.trial(guess, _HORIZON) for guess in range(min(guesses, self._orders)))
        return [TrialGame(position.with_hidden(order), steps, got_stuck) for order, steps, got_stuck in games]

    def positions_searched(self) -> int:
        return self._playouts.searched()

    def _start_from(self, position: Position, skill: Skill) -> None:
        self._playouts.start_from(position, self.hidden, zlib.crc32(self.hidden))
        self._playouts.set_skill(skill.breadth, max(200, affordable(skill.patience)), skill.solves_from)

    def _blended(self, position: Position, guesses: int, skill: Skill = CAREFUL) -> list[float]:
        """The coach wins more than a blind playout and less than the solver, so each guess scores between the two."""
        blind, share = self.scores(position, guesses, skill), self.model.solver_share
        solved = self.scores(position, guesses, SOLVING) if share else blind
        return [one + share * (other - one) for one, other in zip(blind, solved, strict=True)]

    def _gaps(self, first: Position, second: Position, guesses: int, skill: Skill) -> list[float]:
        pairs = zip(self._blended(first, guesses, skill), self._blended(second, guesses, skill), strict=True)
        return [one - other for one, other in pairs]

    def _chance_from(self, scores: list[float]) -> float:
        return self.model.curve.chance(fmean(scores), len(scores), self.playout_length)


def _error(scores: list[float]) -> float:
    mean = fmean(scores)
    return math.sqrt(fmean([(score - mean) ** 2 for score in scores]) / len(scores))


def _without_idle_draws(position: Position) -> Position:
    """Draws that leave the same cards within reach must not change the chance."""
    return position.drawn_out() if position.waste % position.variant.draw == 0 else position
