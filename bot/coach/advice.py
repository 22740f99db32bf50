"""The coach's answer. It is given only the view, and its work is counted and seeded, so it can't depend on more."""

from dataclasses import dataclass

from bot.coach.decision import Aim, Decision, decide
from bot.coach.ending import shortened
from bot.coach.first_pass import decide_unseen, look_through, looking_is_free, seen_so_far
from bot.coach.judge import Judge, effort_for
from bot.coach.knowledge import Knowledge, knowledge_of
from bot.coach.memo import rest_of_plan, write_memo
from bot.coach.reasons import reason_for
from bot.coach.traps import warning_for
from bot.engine.moves import DRAW, Move
from bot.engine.view import View
from bot.solver.lines import line_of
from bot.text.messages import NOTHING, Message, msg


@dataclass(frozen=True, slots=True)
class Advice:
    line: tuple[Move, ...]  # up to the next card that turns up, or to the win; empty if there is no way on
    chance: float  # of winning from here by following the coach
    reason: Message
    warning: Message = NOTHING  # about a tempting move that is clearly worse
    memo: str = ""  # to pass to the next `advise`, whatever is played meanwhile


def advise(view: View, memo: str = "") -> Advice:
    """With the last answer's `memo`, a plan that is partly played is carried on instead of being thought out anew."""
    if advice := standing_advice(view, memo):
        return advice
    if view.seen_stock is None:
        return _first_pass(view)
    knowledge = knowledge_of(view)
    judge = Judge(knowledge)
    decision = decide(knowledge, judge, effort_for(view.variant))
    if decision.aim is Aim.WIN:
        decision = decision._replace(steps=shortened(view.variant, knowledge.whole, decision.steps))
    return advice_for(knowledge, decision, warning_for(knowledge, judge, decision), write_memo(knowledge, decision))


def standing_advice(view: View, memo: str) -> Advice | None:
    """The rest of the plan in the memo, if the table still lies on it."""
    if view.won:
        return Advice((), 1.0, msg("The game is won."))
    knowledge = seen_so_far(view) if view.seen_stock is None else knowledge_of(view)
    rest = rest_of_plan(knowledge, memo)
    return advice_for(knowledge, rest, memo=memo) if rest else None


def advice_for(knowledge: Knowledge, decision: Decision, warning: Message = NOTHING, memo: str = "") -> Advice:
    line = line_of(knowledge.whole, knowledge.base, decision.steps)
    return Advice(line, decision.chance, reason_for(knowledge, decision), warning, memo)


def _first_pass(view: View) -> Advice:
    decision = decide_unseen(view)
    if decision.steps:
        known = seen_so_far(view)
        return advice_for(known, decision, memo=write_memo(known, decision))
    if looking_is_free(view):
        reason = msg("Look through the stock first. Passes are free, and then only the reserve's order is unknown.")
        return Advice(look_through(view), decision.chance, reason)
    reason = msg("Draw, and look. A card has left the waste, so this pass turns up cards that the next one will skip.")
    return Advice((DRAW,), decision.chance, reason)
