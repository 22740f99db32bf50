"""The coach's answers during one review. Nearly all of a review's time goes on them, so none is worked out twice."""

from bot.coach.decision import Decision, decide, moves_for, polished
from bot.coach.judge import Judge
from bot.coach.short_play import plays_for_the_count
from bot.engine.moves import Move
from bot.search.position import Position

_JUDGES_KEPT = 2  # Each holds a search's tables, and a review seldom goes back further.


class Opinions:
    def __init__(self) -> None:
        self._decisions: dict[Position, Decision] = {}
        self._plans: dict[Position, tuple[Move, ...]] = {}
        self._judges: dict[tuple[bytes, int], Judge] = {}

    def decision(self, known: Position) -> Decision:
        if known not in self._decisions:
            self._decisions[known] = decide(known, self.judge(known))
        return self._decisions[known]

    def plan(self, known: Position) -> tuple[Move, ...]:
        """The moves that the coach advises. Their chance costs as much again, so it is left out where it can be."""
        if known not in self._plans:
            needs_chance = known in self._decisions or plays_for_the_count(known.variant)
            decision = self.decision(known) if needs_chance else decide(known, _JudgeOfPlansOnly(known))
            self._plans[known] = moves_for(known, polished(known, decision))
        return self._plans[known]

    def judge(self, known: Position) -> Judge:
        """A judge remembers its playouts, so positions with the same hidden cards share a judge."""
        key = (known.hidden, known.unseen_stock)
        judge = self._judges.pop(key, None) or Judge(known)
        self._judges = dict([*self._judges.items(), (key, judge)][-_JUDGES_KEPT:])
        return judge


class _JudgeOfPlansOnly(Judge):
    """Chooses among plans as any judge does, but doesn't measure the chance of the plan that it has chosen."""

    def chance(self, position: Position) -> float:
        return 0.0
