"""The coach's answer. It is given only the view, and its work is counted and seeded, so it can't depend on more."""

from dataclasses import dataclass

from bot.coach.decision import Decision, decide, moves_for, polished
from bot.coach.judge import Judge
from bot.coach.memo import rest_of_plan, write_memo
from bot.coach.reasons import reason_for
from bot.coach.themes import Theme
from bot.coach.traps import short_way, warning_for
from bot.engine.moves import Move
from bot.engine.view import View
from bot.search.position import Position, seen_position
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
    position = seen_position(view)
    judge = Judge(position)
    decision = polished(position, decide(position, judge))
    aside, warning = short_way(position, judge, decision), warning_for(position, judge, decision)
    return _advice(position, decision, write_memo(position, decision), aside, warning)


def standing_advice(view: View, memo: str) -> Advice | None:
    """The rest of the plan in the memo, if the table still lies on it."""
    if view.won:
        return Advice((), 1.0, msg("The game is won."), Theme.ENDING)
    position = seen_position(view)
    rest = rest_of_plan(position, memo)
    return _advice(position, rest, memo) if rest else None


def _advice(
    position: Position, decision: Decision, memo: str, aside: Message = NOTHING, warning: Message = NOTHING
) -> Advice:
    theme, reason = reason_for(position, decision)
    line = moves_for(position, decision)
    return Advice(line, decision.chance, joined([reason, aside]), theme, decision.gave_up, warning, memo)
