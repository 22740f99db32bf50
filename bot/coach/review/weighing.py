"""Sets what was played in a stretch against the best plan that could be seen."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bot.coach.decision import Aim, Decision, decide
from bot.coach.ending import shortened
from bot.coach.first_pass import look_through
from bot.coach.judge import QUICK, Comparison, Effort, Judge, effort_for
from bot.coach.knowledge import Knowledge, knowledge_of
from bot.coach.review.stretches import Stretch
from bot.engine.table import Table
from bot.solver.position import Position
from bot.solver.steps import after

_GUESSES, _GUESSES_TO_BISECT = 300, 40  # the first is for one deck; a guess costs more with more
_LONG_LOOK = 40_000
_PROVED = float("inf")


class Mistake(NamedTuple):
    position: int  # how many moves came before it
    moves: int  # one, unless the harm was spread over several
    before: float
    after: float
    better: Decision


class Weighing(NamedTuple):
    start: int
    end: int
    opening: float  # the chance at the start
    best: float  # the same, with the best plan that the player could see
    kept: float  # the chance after what was played, before the next card showed
    mistake: Mistake | None = None


def weigh_all(stretches: Sequence[Stretch]) -> list[Weighing]:
    return [_Scales(stretch).weigh() for stretch in stretches]


def known_at(table: Table) -> Knowledge:
    """Anyone may look through the stock, so the plans that a player could see are those left after doing so."""
    view = table.view()
    return knowledge_of(view if table.stock_seen else table.play_all(look_through(view)).view())


class _Outlook(NamedTuple):
    """The best that can be made of a position."""

    decision: Decision
    end: Position | None = None  # where that leaves the table when the next card turns up, if it is to be sampled


class _Scales:
    def __init__(self, stretch: Stretch) -> None:
        self._start = stretch.start
        self._tables = list(accumulate(stretch.moves, Table.play, initial=stretch.table))
        self._knowledge = known_at(stretch.table)
        # Guesses of its own: sharing the coach's would make a review agree with the coach by construction.
        self._judge = Judge(self._knowledge, salt="review")
        full = effort_for(stretch.table.variant)
        self._effort = Effort(full.plans, full.playouts // 2, _LONG_LOOK)

    def weigh(self) -> Weighing:
        last = len(self._tables) - 1
        if self._tables[last].won:
            return Weighing(self._start, self._start + last, 1.0, 1.0, 1.0)
        best, first = self._best_seen(0), self._tables[0]
        whole = self._compare(best, best if not last and _loses_no_reach(first) else self._outlook(last, self._effort))
        opening = top = max(whole.first, whole.second)
        if not _loses_no_reach(first):
            opening = max(top, self._compare(self._outlook(0, self._effort), best).first)
        mistake = self._find_mistake(best, whole) if _is_mistake(whole) else None
        return Weighing(self._start, self._start + last, opening, top, whole.second, mistake)

    def _find_mistake(self, best: _Outlook, whole: Comparison) -> Mistake:
        """The one move that did most of the harm, if it is clearly wrong by itself. Otherwise the whole stretch."""
        last, halfway = len(self._tables) - 1, (whole.first + whole.second) / 2

        def is_harmed(played: int) -> bool:
            return self._compare(best, self._outlook(played, QUICK), _GUESSES_TO_BISECT).second <= halfway

        move = bisect_left(range(last), True, lo=1, key=is_harmed)
        before = self._best_seen(move - 1) if move > 1 else best
        single = self._compare(before, self._outlook(move, self._effort)) if last > 1 else whole
        if _is_mistake(single):
            return Mistake(self._start + move - 1, 1, single.first, single.second, self._to_show(move - 1, before))
        return Mistake(self._start, last, whole.first, whole.second, self._to_show(0, best))

    def _to_show(self, played: int, outlook: _Outlook) -> Decision:
        decision, known = outlook.decision, known_at(self._tables[played])
        if decision.aim is not Aim.WIN:
            return decision
        return decision._replace(steps=shortened(known.variant, known.whole, decision.steps))

    def _best_seen(self, played: int) -> _Outlook:
        return self._best_from(known_at(self._tables[played]), self._effort)

    def _outlook(self, played: int, effort: Effort) -> _Outlook:
        """What was played gets the benefit of the doubt: it is valued as if the stock were known without a draw."""
        table = self._tables[played]
        known = knowledge_of(replace(table, stock_seen=True).view())
        if not self._knowledge.is_complete and len(table.reserve) < len(self._tables[0].reserve):
            tableau, _, talon, waste, wanted = known.position  # the card that turned up is luck, so it is left out
            return _Outlook(Decision(Aim.NEXT_CARD), (tableau, b"", talon, waste, wanted))
        return self._best_from(known, effort)

    def _best_from(self, known: Knowledge, effort: Effort) -> _Outlook:
        decision = decide(known, self._judge, effort)
        sampled = decision.aim is Aim.NEXT_CARD and not known.is_complete
        return _Outlook(decision, reduce(after, decision.steps, known.position) if sampled else None)

    def _compare(self, first: _Outlook, second: _Outlook, guesses: int = 0) -> Comparison:
        guesses = guesses or _GUESSES // self._knowledge.variant.decks
        if first.end and second.end:
            return self._judge.compare(first.end, second.end, guesses)
        one, other = (
            self._judge.compare(each.end, each.end, guesses).first if each.end else each.decision.chance
            for each in (first, second)
        )
        thrown_away = first.decision.aim in (Aim.NEXT_CARD, Aim.WIN) and second.decision.aim is Aim.LOST
        return Comparison(one, other, _PROVED if thrown_away else 0)


def _is_mistake(comparison: Comparison) -> bool:
    return comparison.is_clear or comparison.certainty == _PROVED


def _loses_no_reach(table: Table) -> bool:
    """By looking through the stock."""
    return table.stock_seen or len(table.waste) % table.variant.draw == 0
