"""Tempting moves that are clearly worse than the plan."""

from functools import reduce

from bot.coach.decision import Aim, Decision
from bot.coach.ending import find_win
from bot.coach.judge import QUICK, Judge
from bot.coach.knowledge import Knowledge
from bot.coach.plans import find_plans, turns_up
from bot.solver import steps
from bot.solver.position import Position
from bot.solver.search import Verdict
from bot.solver.steps import NO_PILE, Step, after
from bot.text.messages import NOTHING, Message, msg

# Most tempting first.
_TEMPTING = (
    steps.RESERVE_HOME,
    steps.LAST_HOME,
    steps.TOP_HOME,
    steps.RESERVE_BUILD,
    steps.WHOLE_PILE,
    steps.TALON_HOME,
    steps.TALON_BUILD,
)
_MOVES_LOOKED_AT = 2
_GLANCE, _SUSPICIOUS = 24, 2.0  # guesses, and standard errors
_FEW_DIVES = 8


def warning_for(knowledge: Knowledge, judge: Judge, decision: Decision) -> Message:
    if decision.aim not in (Aim.NEXT_CARD, Aim.WIN):
        return NOTHING
    planned = {_gist(step) for step in decision.steps[: 1 if decision.aim is Aim.WIN else None]}
    others = [step for step in judge.mover.steps(knowledge.position) if step[0] in _TEMPTING]
    others = [step for step in others if _gist(step) not in planned]
    for step in sorted(others, key=lambda step: (step[5], _TEMPTING.index(step[0])))[:_MOVES_LOOKED_AT]:
        if decision.aim is Aim.WIN:
            lost = find_win(knowledge.variant, after(knowledge.whole, step), _FEW_DIVES)[0] is Verdict.UNWINNABLE
            left = 0.0 if lost else None
        else:
            left = _share_left(judge, reduce(after, decision.steps, knowledge.position), knowledge.position, step)
        if left is not None:
            return _warning(knowledge, step, left * decision.chance)
    return NOTHING


def _gist(step: Step) -> tuple[int, bool]:
    return step[1], step[4] == NO_PILE


def _share_left(judge: Judge, planned: Position, start: Position, step: Step) -> float | None:
    """How much of the chance the best play keeps after this step. None unless that is clearly less than all."""
    end = after(start, step)
    if judge.compare(planned, end, _GLANCE).certainty < _SUSPICIOUS:
        return None
    if not turns_up(step):
        plans, is_all = find_plans(judge.mover, end, QUICK.long_look)
        if not plans:
            return 0.0 if is_all else None
        end = judge.best(plans, QUICK).plan.end
    comparison = judge.compare(planned, end)
    return comparison.second / comparison.first if comparison.is_clear else None


def _warning(knowledge: Knowledge, step: Step, chance: float) -> Message:
    card, target = knowledge.card(step[1]), step[4]
    if target == NO_PILE:
        if not chance:
            return msg("Don't send {card} home now: that leaves no way on.", card=card)
        return msg(
            "Sending {card} home now is tempting, but cuts the chance to {chance:.0%}.", card=card, chance=chance
        )
    under = knowledge.card(knowledge.position[0][target][-1])
    if not chance:
        return msg("Don't put {card} on {under} now: that leaves no way on.", card=card, under=under)
    return msg(
        "{card} on {under} is tempting, but cuts the chance to {chance:.0%}.", card=card, under=under, chance=chance
    )
