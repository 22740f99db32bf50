"""The coach's choice, before it is put into words."""

from enum import Enum, auto
from functools import reduce
from typing import NamedTuple

from bot.coach.chances import chance_in_the_dark
from bot.coach.ending import find_win
from bot.coach.judge import Effort, Judge
from bot.coach.knowledge import Knowledge
from bot.coach.plans import Plan, find_plans, nearest_talon_plays, turns_up
from bot.solver.search import Verdict
from bot.solver.steps import Step, after

_DIVES_FOR_A_PLAN = 32


class Aim(Enum):
    FIRST_PASS = auto()  # part of the stock is unseen
    NEXT_CARD = auto()
    WIN = auto()
    KEEP_MOVING = auto()  # the searches gave up, so it plays what it can
    GAVE_UP = auto()  # and there is nothing to play
    LOST = auto()  # proved from the cards that show


class Decision(NamedTuple):
    aim: Aim
    steps: tuple[Step, ...] = ()
    chance: float = 0.0


def decide(knowledge: Knowledge, judge: Judge, effort: Effort) -> Decision:
    position, in_the_dark = knowledge.position, chance_in_the_dark(knowledge.variant)
    if knowledge.is_complete:
        verdict, win = find_win(knowledge.variant, knowledge.whole)
        if verdict is not Verdict.UNKNOWN:
            return Decision(Aim.WIN, tuple(win), 1.0) if verdict is Verdict.WINNABLE else Decision(Aim.LOST)
    if position[1]:
        plans, is_all = find_plans(judge.mover, position, effort.long_look)
        if not plans and is_all:
            return Decision(Aim.LOST)
        if plans := plans or _plans_by_diving(knowledge):
            plan, chance = judge.best(plans, effort)
            return Decision(Aim.NEXT_CARD, plan.steps, in_the_dark if knowledge.is_complete else chance)
    ways = nearest_talon_plays(judge.mover, position)
    return Decision(Aim.KEEP_MOVING, ways[0].steps, in_the_dark) if ways else Decision(Aim.GAVE_UP)


def _plans_by_diving(knowledge: Knowledge) -> list[Plan]:
    """For a plan too long to find breadth first: the start of the solver's win for a made-up order of the reserve."""
    _, win = find_win(knowledge.variant, knowledge.whole, _DIVES_FOR_A_PLAN)
    starts = [tuple(win[:length]) for length, step in enumerate(win, 1) if turns_up(step)]
    return [Plan(steps, reduce(after, steps, knowledge.position)) for steps in starts[:1]]
