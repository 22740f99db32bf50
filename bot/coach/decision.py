"""The coach's choice, before it is put into words."""

from enum import Enum, auto
from typing import NamedTuple

from bot.coach.ending import find_win
from bot.coach.judge import Effort, Judge
from bot.coach.knowledge import Knowledge
from bot.coach.plans import find_plans, nearest_talon_play
from bot.solver.search import Verdict
from bot.solver.steps import Step

_IN_THE_DARK = 0.1  # the chance when the searches gave up: few such games are won


class Aim(Enum):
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
    position = knowledge.position
    if knowledge.is_complete:
        verdict, win = find_win(knowledge.variant, knowledge.whole)
        if verdict is not Verdict.UNKNOWN:
            return Decision(Aim.WIN, tuple(win), 1.0) if verdict is Verdict.WINNABLE else Decision(Aim.LOST)
    if position[1]:
        plans, is_all = find_plans(judge.mover, position, effort.long_look)
        if plans:
            plan, chance = judge.best(plans, effort)
            return Decision(Aim.NEXT_CARD, plan.steps, _IN_THE_DARK if knowledge.is_complete else chance)
        if is_all:
            return Decision(Aim.LOST)
    way = nearest_talon_play(judge.mover, position)
    return Decision(Aim.KEEP_MOVING, way.steps, _IN_THE_DARK) if way else Decision(Aim.GAVE_UP)
