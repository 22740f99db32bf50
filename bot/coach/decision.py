"""A position's one best plan and one chance, before they are put into words. Advice and reviews both come from here."""

from enum import Enum, auto
from functools import reduce
from typing import NamedTuple

from bot.coach.chances import chance_in_the_dark
from bot.coach.choosing import best_plan
from bot.coach.count.lookahead import short_steps
from bot.coach.ending import find_win, shortened
from bot.coach.first_pass import draws_to_look, plan_unseen
from bot.coach.judge import Judge
from bot.coach.knowledge import Knowledge
from bot.coach.plans import Plan, find_plans, nearest_talon_plays, turns_up
from bot.engine.moves import DRAW, Move
from bot.solver.lines import line_of
from bot.solver.position import RESERVE, Position
from bot.solver.search import Verdict, collector_paused
from bot.solver.steps import Step, after

_DIVES_FOR_A_PLAN = 32
BEYOND_DOUBT = 0.9  # from this chance up, the coach plays for the count


class Aim(Enum):
    FIRST_PASS = auto()  # part of the stock is unseen; with no step, the plan is to draw
    NEXT_CARD = auto()
    COUNT = auto()  # winning isn't in doubt, and these are the next few steps of a short game
    WIN = auto()
    KEEP_MOVING = auto()  # the searches gave up, so it plays what it can
    GAVE_UP = auto()  # and there is nothing to play
    LOST = auto()  # proved from the cards that show


class Decision(NamedTuple):
    aim: Aim
    steps: tuple[Step, ...] = ()
    chance: float = 0.0
    end: Position | None = None  # where the plan leaves the table, if the chance comes from playing that out

    @property
    def gave_up(self) -> bool:
        """If so, the chance is only a stand-in, and nothing is proved."""
        return self.aim in (Aim.KEEP_MOVING, Aim.GAVE_UP)


@collector_paused()
def decide(knowledge: Knowledge, judge: Judge) -> Decision:
    if short := _for_the_count(knowledge, judge):
        return short
    if knowledge.unseen_stock:
        return _played_out(Aim.FIRST_PASS, plan_unseen(knowledge, judge), judge)
    position, in_the_dark = knowledge.position, chance_in_the_dark(knowledge.variant)
    if knowledge.is_complete:
        verdict, win = find_win(knowledge.variant, knowledge.whole)
        if verdict is not Verdict.UNKNOWN:
            return Decision(Aim.WIN, tuple(win), 1.0) if verdict is Verdict.WINNABLE else Decision(Aim.LOST)
    if position[RESERVE]:
        plans, is_settled = find_plans(judge.mover, position, judge.effort.long_look)
        if not plans and is_settled:
            return Decision(Aim.LOST)
        if plans := plans or _plans_by_diving(knowledge):
            plan = best_plan(judge, plans)
            if knowledge.is_complete:
                return Decision(Aim.KEEP_MOVING, plan.steps, in_the_dark)
            return _played_out(Aim.NEXT_CARD, plan, judge)
    ways = nearest_talon_plays(judge.mover, position)
    return Decision(Aim.KEEP_MOVING, ways[0].steps, in_the_dark) if ways else Decision(Aim.GAVE_UP, (), in_the_dark)


def polished(knowledge: Knowledge, decision: Decision) -> Decision:
    """Fit to be shown. The first win found can be very long, and shortening it takes time."""
    if decision.aim is not Aim.WIN:
        return decision
    return decision._replace(steps=shortened(knowledge.variant, knowledge.whole, decision.steps))


def moves_for(knowledge: Knowledge, decision: Decision) -> tuple[Move, ...]:
    if decision.aim is Aim.FIRST_PASS and not decision.steps:
        return (DRAW,) * draws_to_look(knowledge)
    return line_of(knowledge.whole, knowledge.base, decision.steps)


def _for_the_count(knowledge: Knowledge, judge: Judge) -> Decision | None:
    if not (steps := short_steps(knowledge)):
        return None
    if knowledge.is_complete:
        verdict, _ = find_win(knowledge.variant, reduce(after, steps, knowledge.whole))
        return Decision(Aim.COUNT, steps, 1.0) if verdict is Verdict.WINNABLE else None
    decision = _played_out(Aim.COUNT, Plan(steps, reduce(after, steps, knowledge.position)), judge)
    return decision if decision.chance >= BEYOND_DOUBT else None


def _played_out(aim: Aim, plan: Plan, judge: Judge) -> Decision:
    return Decision(aim, plan.steps, judge.chance(plan.end), plan.end)


def _plans_by_diving(knowledge: Knowledge) -> list[Plan]:
    """For a plan too long to find breadth first: the start of the solver's win for a made-up order of the reserve."""
    _, win = find_win(knowledge.variant, knowledge.whole, _DIVES_FOR_A_PLAN)
    starts = [tuple(win[:length]) for length, step in enumerate(win, 1) if turns_up(step)]
    return [Plan(steps, reduce(after, steps, knowledge.position)) for steps in starts[:1]]
