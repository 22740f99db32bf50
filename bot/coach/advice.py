"""The coach's answer. It is given only the view, and its work is counted and seeded, so it can't depend on more."""

from dataclasses import dataclass

from bot.coach.decision import Decision, decide, moves_for, polished
from bot.coach.judge import Judge
from bot.coach.knowledge import Knowledge, knowledge_of
from bot.coach.memo import rest_of_plan, write_memo
from bot.coach.reasons import reason_for
from bot.coach.themes import Theme
from bot.coach.traps import short_way, warning_for
from bot.engine.moves import Move
from bot.engine.view import View
from bot.text.messages import NOTHING, Message, joined, msg


@dataclass(frozen=True, slots=True)
class Advice:
    line: tuple[Move, ...]  # never past the next card that turns up; empty if there is no way on
    chance: float  # of winning from here by following the coach
    reason: Message
    theme: Theme
    gave_up: bool = False  # if so, the chance is only a stand-in
    warning: Message = NOTHING  # about a tempting move that is clearly worse
    memo: str = ""  # to pass to the next `advise`, whatever is played meanwhile


def advise(view: View, memo: str = "") -> Advice:
    """With the last answer's `memo`, a plan that is partly played is carried on instead of being thought out anew."""
    if advice := standing_advice(view, memo):
        return advice
    knowledge = knowledge_of(view)
    judge = Judge(knowledge)
    decision = polished(knowledge, decide(knowledge, judge))
    aside, warning = short_way(knowledge, judge, decision), warning_for(knowledge, judge, decision)
    return _advice(knowledge, decision, write_memo(knowledge, decision), aside, warning)


def standing_advice(view: View, memo: str) -> Advice | None:
    """The rest of the plan in the memo, if the table still lies on it."""
    if view.won:
        return Advice((), 1.0, msg("The game is won."), Theme.ENDING)
    knowledge = knowledge_of(view)
    rest = rest_of_plan(knowledge, memo)
    return _advice(knowledge, rest, memo) if rest else None


def _advice(
    knowledge: Knowledge, decision: Decision, memo: str, aside: Message = NOTHING, warning: Message = NOTHING
) -> Advice:
    theme, reason = reason_for(knowledge, decision)
    line = moves_for(knowledge, decision)
    return Advice(line, decision.chance, joined([reason, aside]), theme, decision.gave_up, warning, memo)
