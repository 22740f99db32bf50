"""Seeded games by a middling player, where puzzles are looked for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.engine.deals import shuffle
from bot.engine.draws import after_draws, draws_left
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.search.habits import Habit, plain_player
from bot.search.lines import line_of
from bot.search.position import Position, position_of
from bot.search.steps import StepKind, Steps
from bot.search.ways import TooLong, Ways, turning_up

_MIDDLING = Habit(tuple(kind for kind in StepKind if kind < StepKind.SPLIT), random_ties=True, overlooks=30)
_PLANS, _LONGEST_PLAN = Ways(turning_up, 2_000), 9


class GamePoint(NamedTuple):
    """A point in a game. Its table is made only for the few points that become puzzles."""

    seen: Table  # where the game starts, once its stock has been looked through
    steps: Steps
    position: Position

    def after(self, steps: Steps) -> "GamePoint":
        return GamePoint(self.seen, self.steps + steps, self.position.after(*steps))

    def table(self) -> Table:
        return at_end_of_pass(self.seen.play_all(line_of(position_of(self.seen), self.steps)))


def at_end_of_pass(table: Table) -> Table:
    return replace(after_draws(table, draws_left(table)) if table.stock else table, taken_back=frozenset())


def moment_at(table: Table) -> GamePoint:
    return GamePoint(table, (), position_of(table))


def dealt(variant: Variant, seed: str) -> GamePoint:
    return moment_at(at_end_of_pass(Table.deal(variant, shuffle(f"puzzles-{seed}", variant.decks))))


def played_from(moment: GamePoint) -> Iterator[GamePoint]:
    """Each point of decision until the game is won or lost. The player plans only when plain moves run out."""
    while True:
        yield moment
        player = plain_player(moment.position, _MIDDLING)
        player.wins()
        for step in player.line():
            yield (moment := moment.after((step,)))
        if not (plan := _plan(moment.position)):
            return
        moment = moment.after(plan)


def _plan(position: Position) -> Steps | None:
    with suppress(TooLong):
        return _PLANS.within(position, _LONGEST_PLAN) if position.left_to_turn_up else None
    return None
