"""Fits a variant's weights and prices by self-play. Only `make fit` runs this."""

import math
from typing import Any

import cython

from bot.search.core.arrays import Float, Floats, Int, Ints, nogil, zeros
from bot.search.core.bits import FORCED, has
from bot.search.core.planner import STEP_SORTS
from bot.search.core.playouts import PLAYING, Playouts
from bot.search.core.value import chance_from

# A position learns from how the next few positions looked. They reach this share of the way through its game.
HINDSIGHT = cython.declare(cython.double, 0.2)


@cython.final
@cython.cclass
class Training(Playouts):
    """Temporal-difference learning: after each game, the value of each plan's end moves towards what came of it."""

    _features: Ints  # of every plan's end in this game, one after the other
    _ends: Ints  # where each plan's features end
    _chances: Floats
    _offered: Floats  # for each sort of step, how often it could be played along a best plan
    _chosen: Floats

    def __init__(self, position: Any, weights: Floats, prices: Ints, room: Int) -> None:
        Playouts.__init__(self, position, weights, prices, room)
        plans = self.board.rules.room
        self._features, self._ends = zeros("i", plans * len(self.planner.value.features)), zeros("i", plans + 1)
        self._chances, self._offered, self._chosen = zeros("d", plans), zeros("d", STEP_SORTS), zeros("d", STEP_SORTS)

    def learn(self, games: Int, rate: Float) -> Int:
        """Returns how many of the games were won."""
        guess: Int
        won: Int = 0
        with cython.nogil:
            for guess in range(games):
                won += self._learn_from(guess, rate)
        return won

    def fit_prices(self) -> None:
        """A price is the surprise of seeing that sort of step chosen. Older games then count for half."""
        for sort in range(STEP_SORTS):
            self.planner.prices[sort] = 1 + round(
                -10 * math.log((self._chosen[sort] + 0.2) / (self._offered[sort] + 2))
            )
            self._chosen[sort] /= 2
            self._offered[sort] /= 2

    @nogil
    def _learn_from(self, guess: Int, rate: Float) -> Int:
        self.deal(guess)
        decisions = self._still_hidden
        plans: Int = 0
        while (outcome := self.think()) == PLAYING:
            self._count_steps()
            self._note_end(plans)
            self.follow_plan()
            plans += 1
        target: Float = outcome
        for plan in range(plans - 1, -1, -1):
            change: Float = rate * (target - self._chances[plan])
            for index in range(self._ends[plan], self._ends[plan + 1]):
                self.planner.value.weights[self._features[index]] += change
            target += (self._chances[plan] - target) / max(1.0, HINDSIGHT * decisions)
        return outcome

    @nogil
    def _note_end(self, plan: Int) -> None:
        self.planner.tree.go_to(self.planner.best)
        self._chances[plan] = chance_from(self.planner.value.log_odds())
        self._ends[plan + 1] = self._ends[plan] + self.planner.value.count
        for index in range(self.planner.value.count):
            self._features[self._ends[plan] + index] = self.planner.value.features[index]

    @nogil
    def _count_steps(self) -> None:
        self.planner.tree.go_to(self.planner.best)
        while self.planner.tree.length:
            step = self.planner.tree.last_step()
            self.planner.tree.back()
            if has(step, FORCED):
                continue
            last = self.planner.tree.last_step()
            self._chosen[self.planner.sort_of(step, last)] += 1
            for index in range(self.planner.moves.list_useful(last)):
                self._offered[self.planner.sort_of(self.planner.moves.steps[index], last)] += 1
