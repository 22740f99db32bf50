"""Weighs plans by playing each against the same guessed orders of the reserve."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from statistics import fmean
from typing import NamedTuple

from bot.coach.chances import chance_of
from bot.coach.ending import find_win
from bot.coach.knowledge import Knowledge, fingerprint, from_talon
from bot.coach.plans import Plan, varied
from bot.coach.playouts import Playouts
from bot.engine.variants import Variant
from bot.solver.position import Position
from bot.solver.search import Verdict
from bot.solver.steps import Mover

_FEW_ENOUGH_TO_LIST = 4  # hidden cards; then every order is tried
_FEW_ENOUGH_TO_SOLVE, _FEW_DIVES, _MOST_PLANS_SOLVED = 3, 2, 14
_SOLVED_SCORES = {Verdict.WINNABLE: 0.95, Verdict.UNKNOWN: 0.3, Verdict.UNWINNABLE: 0.0}
_SURE = 20  # a plan that wins so many playouts in a row needs no rival
_COMPARED_ON = 60
_MATTERS, _BEYOND_DOUBT = 0.1, 3.5

# Playouts undervalue keeping one's options, since the greedy player makes little of them. These put that right.
_TALON_CARD_SPENT, _TALON_PLAY_KEPT = 0.015, 0.015


class Effort(NamedTuple):
    plans: int
    playouts: int
    long_look: int = 150_000  # steps, in the search for a plan when there is no simple one


QUICK = Effort(8, 120, 10_000)


def effort_for(variant: Variant) -> Effort:
    if not variant.partial_runs:
        return Effort(32, 1000)
    return Effort(14, 760) if variant.decks == 1 else Effort(8, 160)


class Weighed(NamedTuple):
    plan: Plan
    chance: float


class Comparison(NamedTuple):
    """Two chances, and how many standard errors the first is ahead by."""

    first: float
    second: float
    certainty: float

    @property
    def is_clear(self) -> bool:
        """Whether the second is worse by enough to matter, and by more than sampling could explain."""
        return self.first - self.second >= _MATTERS and self.certainty >= _BEYOND_DOUBT


class Judge:
    """Its guesses are seeded from what is known, so the same knowledge always gets the same answers."""

    def __init__(self, knowledge: Knowledge, salt: str = "") -> None:
        self.mover = Mover(knowledge.variant)
        self._knowledge = knowledge
        self._playouts = Playouts(knowledge.variant)
        self._solved: dict[Position, float] = {}
        self._orders = _orders(knowledge.hidden, random.Random(f"{salt}{fingerprint(knowledge.position)}"))

    def best(self, plans: list[Plan], effort: Effort) -> Weighed:
        """By successive halving: after each round of playouts, the worse half of the plans is dropped."""
        solves = len(self._knowledge.hidden) <= _FEW_ENOUGH_TO_SOLVE
        rivals = varied(plans, min(effort.plans, _MOST_PLANS_SOLVED) if solves else effort.plans)
        leaning = {plan: self._leaning(plan) for plan in rivals}
        favourite = max(rivals, key=leaning.__getitem__)
        if all(self._score(favourite.end, order) == 1 for order in self._guesses(_SURE)):
            return Weighed(favourite, self._chance([1.0] * _SURE))

        scores: dict[Plan, list[float]] = {plan: [] for plan in rivals}
        rounds = max(1, math.ceil(math.log2(len(rivals))))
        for _ in range(rounds):
            orders = self._guesses(min(_COMPARED_ON, max(2, effort.playouts // rounds // len(rivals))))
            for plan in rivals:
                scores[plan] += self._scores(plan.end, orders)
            rivals.sort(key=lambda plan: fmean(scores[plan]) + leaning[plan], reverse=True)
            del rivals[(len(rivals) + 1) // 2 :]
        return Weighed(rivals[0], self._chance(scores[rivals[0]]))

    def compare(self, first: Position, second: Position, guesses: int = _COMPARED_ON) -> Comparison:
        """On guesses that had no part in choosing either, so that luck in the choice doesn't count twice."""
        orders = self._guesses(guesses)
        ones, others = self._scores(first, orders), self._scores(second, orders)
        gaps = [one - other for one, other in zip(ones, others, strict=True)]
        gap = fmean(gaps)
        error = math.sqrt(fmean([(each - gap) ** 2 for each in gaps]) / len(gaps))
        return Comparison(self._chance(ones), self._chance(others), gap / max(error, 0.01))

    def _guesses(self, count: int) -> list[bytes]:
        return list(islice(self._orders, count))

    def _scores(self, position: Position, orders: Sequence[bytes]) -> list[float]:
        return [self._score(position, order) for order in orders]

    def _score(self, position: Position, order: bytes) -> float:
        """With so few cards hidden the coach plays nearly as the solver does, so a playout's loss is looked into."""
        score = self._playouts.score(position, order)
        if score == 1 or len(order) > _FEW_ENOUGH_TO_SOLVE:
            return score
        tableau, top, talon, waste, wanted = position
        whole = (tableau, order[::-1] + top, talon, waste, wanted)
        if whole not in self._solved:
            self._solved[whole] = _SOLVED_SCORES[find_win(self._knowledge.variant, whole, _FEW_DIVES)[0]]
        return self._solved[whole]

    def _chance(self, scores: Sequence[float]) -> float:
        return chance_of(self._knowledge.variant, scores, len(self._knowledge.hidden))

    def _leaning(self, plan: Plan) -> float:
        spent = _TALON_CARD_SPENT * sum(map(from_talon, plan.steps))
        if not self._knowledge.variant.partial_runs:
            return -spent
        kept = {step[3] for step in self.mover.steps(plan.end, shuffles=False) if from_talon(step)}
        return _TALON_PLAY_KEPT * len(kept) / self._knowledge.variant.decks**2 - spent


def _orders(hidden: bytes, rng: random.Random) -> Iterator[bytes]:
    """Guesses without end, spread evenly: each card has its turn at coming first."""
    while True:
        if len(hidden) <= _FEW_ENOUGH_TO_LIST:
            batch = list(map(bytes, permutations(hidden)))
        else:
            rests = (hidden[:place] + hidden[place + 1 :] for place in range(len(hidden)))
            batch = [bytes([first, *rng.sample(rest, len(rest))]) for first, rest in zip(hidden, rests, strict=True)]
        rng.shuffle(batch)
        yield from batch
