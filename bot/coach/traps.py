"""Moves that tempt a player away from the plan, and what they would cost."""

from bot.coach.choosing import stock_plays
from bot.coach.decision import Aim, Decision, decide
from bot.coach.ending import find_win
from bot.coach.judge import Judge
from bot.coach.knowledge import Knowledge
from bot.coach.plans import find_plans, turns_up
from bot.coach.refuting import by_next_card
from bot.solver import steps
from bot.solver.position import TABLEAU, Position
from bot.solver.search import Verdict
from bot.solver.steps import CARD, DRAWS, KIND, NO_PILE, TARGET, Step, after
from bot.text.messages import NOTHING, Message, any_of, msg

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
_MOVES_LOOKED_AT, _MOST_NAMED = 2, 3
_GLANCE, _SUSPICIOUS = 24, 2.0  # guesses, and standard errors
_FEW_DIVES, _SHORT_LOOK = 8, 15_000


def short_way(knowledge: Knowledge, judge: Judge, decision: Decision) -> Message:
    """Why the plan goes the long way round, if one move would also turn up a card."""
    if not (short := _short_step(knowledge, judge, decision)) or not decision.end:
        return NOTHING
    end, card = after(knowledge.position, short), knowledge.card(short[CARD])
    if found := by_next_card(knowledge, judge, decision.end, end):
        cards = any_of(found.cards[:_MOST_NAMED])
        return msg(
            "Playing {card} at once is shorter, but then you are stuck if {cards} comes next.", card=card, cards=cards
        )
    if round(chance := judge.chance(end), 2) < round(decision.chance, 2):
        return msg("Playing {card} at once is shorter, but leaves {chance:.0%}.", card=card, chance=chance)
    if stock_plays(judge, end) < stock_plays(judge, decision.end):
        return msg("Playing {card} at once is shorter, but leaves fewer stock cards with a place to go.", card=card)
    return NOTHING


def warning_for(knowledge: Knowledge, judge: Judge, decision: Decision) -> Message:
    if decision.aim not in (Aim.NEXT_CARD, Aim.WIN):
        return NOTHING
    planned = {_gist(step) for step in decision.steps[: 1 if decision.aim is Aim.WIN else None]}
    short = _short_step(knowledge, judge, decision)  # which the reason deals with
    others = [step for step in _tempting(knowledge, judge) if _gist(step) not in planned and step != short]
    for step in others[:_MOVES_LOOKED_AT]:
        if _looks_worse(knowledge, judge, decision, step):  # a closer look costs as much as the plan did, so one only
            left = _chance_if_worse(knowledge, judge, decision.end, step) if decision.end else 0.0
            return NOTHING if left is None else _warning(knowledge, step, left)
    return NOTHING


def _short_step(knowledge: Knowledge, judge: Judge, decision: Decision) -> Step | None:
    is_long = decision.aim is Aim.NEXT_CARD and len(decision.steps) > 1
    return next(filter(turns_up, _tempting(knowledge, judge)), None) if is_long else None


def _tempting(knowledge: Knowledge, judge: Judge) -> list[Step]:
    found = [step for step in judge.mover.steps(knowledge.position) if step[KIND] in _TEMPTING]
    return sorted(found, key=lambda step: (step[DRAWS], _TEMPTING.index(step[KIND])))


def _gist(step: Step) -> tuple[int, bool]:
    return step[CARD], step[TARGET] == NO_PILE


def _looks_worse(knowledge: Knowledge, judge: Judge, decision: Decision, step: Step) -> bool:
    if not decision.end:
        return find_win(knowledge.variant, after(knowledge.whole, step), _FEW_DIVES)[0] is Verdict.UNWINNABLE
    return judge.lead(decision.end, after(knowledge.position, step), _GLANCE) >= _SUSPICIOUS


def _chance_if_worse(knowledge: Knowledge, judge: Judge, best: Position, step: Step) -> float | None:
    """The chance that the coach would state after this step. None unless that is quick to tell, and clearly less."""
    end = after(knowledge.position, step)
    if not turns_up(step):
        if not find_plans(judge.mover, end, _SHORT_LOOK).is_settled:
            return None
        then = decide(knowledge._replace(position=end), judge)
        if not then.end:
            return 0.0 if then.aim is Aim.LOST else None
        end = then.end
    return judge.chance(end) if judge.is_clearly_better(best, end) else None


def _warning(knowledge: Knowledge, step: Step, chance: float) -> Message:
    card, target = knowledge.card(step[CARD]), step[TARGET]
    if target == NO_PILE:
        if not chance:
            return msg("Don't send {card} home now: that leaves no way on.", card=card)
        return msg(
            "Sending {card} home now is tempting, but cuts the chance to {chance:.0%}.", card=card, chance=chance
        )
    under = knowledge.card(knowledge.position[TABLEAU][target][-1])
    if not chance:
        return msg("Don't put {card} on {under} now: that leaves no way on.", card=card, under=under)
    return msg(
        "{card} on {under} is tempting, but cuts the chance to {chance:.0%}.", card=card, under=under, chance=chance
    )
