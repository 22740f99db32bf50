"""The one judge of chances. It plays positions out against guesses at the hidden cards.

The guesses depend on nothing but which cards are hidden. So a position has the same chance whoever asks and whatever
was asked before, and two positions with the same cards hidden are always compared on the same guesses.
"""

import math
import random
from collections.abc import Iterator
from itertools import islice, permutations
from statistics import fmean
from typing import NamedTuple

from bot.coach.chances import chance_of
from bot.coach.ending import find_win
from bot.coach.knowledge import Knowledge
from bot.coach.playouts import Playouts
from bot.engine.variants import Runs, Variant
from bot.solver.position import Position
from bot.solver.search import Verdict
from bot.solver.steps import Mover

FEW_ENOUGH_TO_SOLVE = 3  # hidden cards
_FEW_ENOUGH_TO_LIST = 4  # then every order is tried
_FEW_DIVES = 2
_SOLVED_SCORES = {Verdict.WINNABLE: 0.95, Verdict.UNKNOWN: 0.3, Verdict.UNWINNABLE: 0.0}
MATTERS = 0.05  # a smaller fall in the chance is no mistake
_BEYOND_DOUBT = 3.5  # standard errors


class Effort(NamedTuple):
    plans: int  # that are weighed
    playouts: int  # to choose among them
    guesses: int  # behind a chance
    sure: int = 20  # a position that wins so many playouts in a row needs no more
    long_look: int = 150_000  # steps, in the search for a plan when there is no simple one


def effort_for(variant: Variant) -> Effort:
    if variant.runs is not Runs.ANY:
        return Effort(32, 1000, 144)
    return Effort(14, 760, 144) if variant.decks == 1 else Effort(8, 160, 40)


class Judge:
    """For every position in which the same cards are hidden. Its positions hold only cards that have been seen."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.variant, self.hidden, self._unseen_stock = knowledge.variant, knowledge.hidden, knowledge.unseen_stock
        self.mover, self.playouts, self.effort = Mover(self.variant), Playouts(self.variant), effort_for(self.variant)
        self._coming = _orders(self.hidden, random.Random(self.hidden))
        self._guesses: list[bytes] = []
        self._scores: dict[Position, list[float]] = {}
        self._solved: dict[Position, float] = {}

    def chance(self, position: Position) -> float:
        return self._chance_on(position, self.effort.sure if self.is_sure(position) else self.effort.guesses)

    def is_sure(self, position: Position) -> bool:
        return all(self.scores(position, count)[-1] == 1 for count in range(1, self.effort.sure + 1))

    def is_clearly_better(self, first: Position, second: Position) -> bool:
        """By enough to matter, and by more than sampling could explain, on twice the guesses that chose either."""
        if self.chance(first) - self.chance(second) < MATTERS:
            return False
        guesses = 2 * self.effort.guesses
        fall = self._chance_on(first, guesses) - self._chance_on(second, guesses)
        return fall >= MATTERS and self.lead(first, second, guesses) >= _BEYOND_DOUBT

    def lead(self, first: Position, second: Position, guesses: int) -> float:
        """By how many standard errors the first scores higher."""
        pairs = zip(self.scores(first, guesses), self.scores(second, guesses), strict=True)
        gaps = [one - other for one, other in pairs]
        gap = fmean(gaps)
        return gap / max(0.005, math.sqrt(fmean([(each - gap) ** 2 for each in gaps]) / guesses))

    def scores(self, position: Position, guesses: int) -> list[float]:
        """On the first so many guesses."""
        position = self._plain(position)
        scores = self._scores.setdefault(position, [])
        scores += [self._score(position, guess) for guess in self.guesses(guesses)[len(scores) :]]
        return scores[:guesses]

    def guesses(self, count: int) -> list[bytes]:
        self._guesses += islice(self._coming, max(0, count - len(self._guesses)))
        return self._guesses[:count]

    def guessed(self, position: Position, guess: bytes) -> tuple[Position, bytes]:
        """The position with its stock filled in, and the order of the cards under the reserve's top."""
        tableau, top, talon, waste, wanted = self._plain(position)
        in_reserve = len(guess) - self._unseen_stock
        return (tableau, top, talon + guess[in_reserve:], waste, wanted), guess[:in_reserve]

    def _plain(self, position: Position) -> Position:
        """Draws that leave the same cards within reach must not change the chance."""
        tableau, top, talon, waste, wanted = position
        comes_round = waste % self.variant.draw == 0 or waste == len(talon) + self._unseen_stock
        return (tableau, top, talon, 0, wanted) if comes_round else position

    def _chance_on(self, position: Position, guesses: int) -> float:
        return chance_of(self.variant, self.scores(position, guesses), len(self.hidden) - self._unseen_stock)

    def _score(self, position: Position, guess: bytes) -> float:
        """With few cards hidden the coach plays nearly as the solver does, so a playout's loss is looked into."""
        position, order = self.guessed(position, guess)
        score = self.playouts.score(position, order)
        if score == 1 or len(guess) > FEW_ENOUGH_TO_SOLVE:
            return score
        tableau, top, talon, waste, wanted = position
        whole = (tableau, order[::-1] + top, talon, waste, wanted)
        if whole not in self._solved:
            self._solved[whole] = _SOLVED_SCORES[find_win(self.variant, whole, _FEW_DIVES)[0]]
        return self._solved[whole]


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
