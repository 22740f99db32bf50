"""Seeded games by a middling player, where puzzles are looked for. They cost a few thousandths of a second each."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from bot.engine.deals import shuffle
from bot.engine.draws import after_draws, draws_left
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.puzzles.plain import plain_steps
from bot.puzzles.puzzle import Goal
from bot.puzzles.search import Search, TooLong
from bot.solver.lines import moves_of
from bot.solver.position import RESERVE, Position, position_of
from bot.solver.steps import DRAWS, Mover, Step, Trail, after, unwound

_OVERLOOKS = 0.3
_LONGEST_PLAN, _PATIENCE = 9, 400


class Moment(NamedTuple):
    """A point in a game. Its table is made only for the few that become puzzles."""

    seen: Table  # the deal, once its stock has been looked through
    trail: Trail
    position: Position

    def after(self, step: Step) -> "Moment":
        return Moment(self.seen, (step, self.trail), after(self.position, step))

    def table(self) -> Table:
        return at_end_of_pass(self.seen.play_all(moves_of(self.seen, unwound(self.trail))))


def at_end_of_pass(table: Table) -> Table:
    return replace(after_draws(table, draws_left(table)) if table.stock else table, taken_back=frozenset())


class Player:
    """Makes the nearest plain move, but plans a way to the next reserve card some of the time, and when stuck."""

    def __init__(self, variant: Variant, seed: str, plans: float) -> None:
        self._mover, self._rng, self._plans = Mover(variant), random.Random(seed), plans
        seen = at_end_of_pass(Table.deal(variant, shuffle(f"puzzles-{seed}", variant.decks)))
        self.start = Moment(seen, None, position_of(seen))

    def play_from(self, moment: Moment) -> Iterator[Moment]:
        """Each point of decision, from this one until the game is won or given up."""
        yield moment
        while way := self._next_steps(moment.position):
            for step in way:
                moment = moment.after(step)
            yield moment

    def _next_steps(self, position: Position) -> list[Step]:
        near = sorted(plain_steps(self._mover, position), key=itemgetter(DRAWS))
        if position[RESERVE] and (not near or self._rng.random() < self._plans):
            with suppress(TooLong):
                if plan := Search(self._mover.variant, Goal.RESERVE, _PATIENCE).shortest(position, _LONGEST_PLAN):
                    return plan
        return [next((step for step in near if self._rng.random() > _OVERLOOKS), near[0])] if near else []
