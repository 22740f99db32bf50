"""Compares what was played with what the coach would have played. Every chance here is the coach's own."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.coach.decision import Aim, Decision, moves_for
from bot.coach.judge import Judge
from bot.coach.memo import rest_of_plan
from bot.coach.refuting import refute
from bot.engine.history import History
from bot.engine.moves import DRAW
from bot.review.notes import Notes
from bot.review.opinions import Opinions
from bot.review.points import Curve, Point, PointKind
from bot.review.replay import Replay, moves_in_common
from bot.review.stretches import Stretch, may_look, stretches_of
from bot.search.lines import steps_in
from bot.search.position import Position, seen_position

_NOTABLE = 0.1  # a smaller fall as a card shows is never mentioned
_MOST_LOOKS = 48  # positions looked at in one stretch; a longer stretch is first searched in strides
_NO_NOTES = Notes()


class Evaluation(NamedTuple):
    """What the coach makes of one stretch."""

    stretch: Stretch
    left_to_turn_up: int  # how many cards were in the reserve or face down at the start
    best: float | None  # the chance with the coach's plan; None where a search gave up
    kept: float | None  # the chance after what was played, before the next card showed
    chances: Curve
    points: tuple[Point, ...]  # its mistakes, and any bad luck


class Evaluator:
    """Asks the coach about the positions of one game. It keeps to any plan that stood, as the `notes` tell."""

    def __init__(self, replay: Replay, notes: Notes = _NO_NOTES, opinions: Opinions | None = None) -> None:
        self._replay, self._notes, self._opinions = replay, notes, opinions or Opinions()
        self._decisions: dict[int, Decision] = {}

    def at(self, played: int) -> Decision:
        """What the coach says after so many moves."""
        if self._replay[played].won:
            return Decision(Aim.WIN, (), 1.0)
        if played not in self._decisions:
            self._decisions[played] = self._standing(played) or self._opinions.decision(self._known(played))
        return self._decisions[played]

    def kept(self, played: int, stretch: Stretch) -> Decision:
        """What the coach says after so many moves, without knowing a card that the stretch's last move showed."""
        if played < stretch.end or not stretch.shows_card:
            return self.at(played)
        if stretch.only_looks:
            return self.at(stretch.start)
        known = self._known(played - 1)
        move = self._replay.moves[played - 1]
        end = known.drawn() if move == DRAW else known.after(*steps_in(known, [move]))
        return Decision(Aim.NEXT_CARD, (), self._judge(known).chance(end), end)

    def evaluate(self, stretch: Stretch) -> Evaluation:
        start, end = stretch[:2]
        best, mistakes = self.at(start), list[Point]()
        kept = self.kept(end, stretch)
        if not stretch.is_advised and not stretch.only_looks:
            mistakes = list(self._mistakes(stretch, start, end))
            # Playouts can overlook a way to play the waste's card, which the coach finds only once it is on top.
            if not mistakes and self._replay.moves[end - 1] == DRAW and not may_look(self._replay[end - 1]):
                mistakes = list(self._mistakes(stretch, end - 1, end))
            # A win was thrown away, though the searches gave up on the positions in between.
            if not mistakes and (best.aim, kept.aim) == (Aim.WIN, Aim.LOST):
                mistakes = [self._mistake(start, end, stretch)]
            best = max([best, *(self.at(each.move - 1) for each in mistakes)], key=lambda decision: decision.chance)
        chances = self.plotted(start)
        for mistake in mistakes:
            chances += [(mistake.move - 1, mistake.before), (mistake.last, mistake.after)]
        luck: list[Point] = []
        if (
            stretch.shows_card
            and chances
            and not (then := self.at(end)).gave_up
            and chances[-1][1] - then.chance >= _NOTABLE
        ):
            if chances[-1][0] == end:
                mistakes[-1] = mistakes[-1]._replace(then=then.chance)
            else:
                chances += self.plotted(end - 1) if not stretch.only_looks else []
                luck = [self._point(PointKind.LUCK, chances[-1][0], end, chances[-1][1], then.chance)]
        curve = tuple(dict.fromkeys(chances + self.plotted(end)))
        opening, closing = (None if each.gave_up else each.chance for each in (best, kept))
        return Evaluation(stretch, self._known(start).left_to_turn_up, opening, closing, curve, (*mistakes, *luck))

    def point_about(self, kind: PointKind, start: int, end: int, stretch: Stretch) -> Point:
        """A point about `moves[start:end]`, whose last move is in this stretch."""
        before, after = self.at(start), self.kept(end, stretch)
        point = self._point(kind, start, end, before.chance, after.chance)
        return point._replace(gave_up=before.gave_up or after.gave_up)

    def _point(self, kind: PointKind, start: int, end: int, before: float, after: float) -> Point:
        played, as_played = tuple(self._replay.moves[start:end]), self._replay.as_played(start, end)
        return Point(kind, start + 1, end, before, after, self._replay[start], played, as_played=as_played)

    def _is_worse(self, start: int, end: int, stretch: Stretch) -> bool:
        """Whether the moves between clearly cost something. A search that gave up proves nothing."""
        before, after = self.at(start), self.kept(end, stretch)
        if before.end and after.end:
            return self._judge(self._known(start)).is_clearly_better(before.end, after.end)
        return before.aim in (Aim.NEXT_CARD, Aim.COUNT, Aim.WIN) and after.aim is Aim.LOST

    def _mistakes(self, stretch: Stretch, start: int, end: int) -> Iterator[Point]:
        """Each move that was clearly wrong and never made good or, failing one, the moves that were wrong together."""
        stride = -(-(end - start) // (2 if self._known(start).is_complete else _MOST_LOOKS))
        strayed: list[int] = []
        found, at = False, start
        while at < end and self._is_worse(at, stretch.end, stretch):
            if followed := self._followed(at, end):
                at += followed
                continue
            strayed += (at, reached := min(at + stride, end))
            if self._is_worse(at, reached, stretch):
                found = True
                yield from self._mistakes(stretch, at, reached) if stride > 1 else [self._mistake(at, reached, stretch)]
            at = reached
        if strayed and not found:
            last = strayed[-1] if self._is_worse(strayed[0], strayed[-1], stretch) else end
            if self._is_worse(strayed[0], last, stretch):
                yield self._mistake(strayed[0], last, stretch)

    def _followed(self, at: int, end: int) -> int:
        """How many of the moves from here are the coach's own."""
        return moves_in_common(moves_for(self._known(at), self.at(at)), self._replay.moves[at:end])

    def _mistake(self, start: int, end: int, stretch: Stretch) -> Point:
        known, best, after = self._known(start), self.at(start), self.kept(end, stretch)
        better = moves_for(known, best) if self._standing(start) else self._opinions.plan(known)
        if best.aim is Aim.WIN:  # The win that is shown is shorter than the first win found.
            best = best._replace(steps=tuple(steps_in(known.whole, better)))
        why = refute(known, self._judge(known), best, after, self._known(end))
        return self._point(PointKind.MISTAKE, start, end, best.chance, after.chance)._replace(better=better, why=why)

    def _standing(self, played: int) -> Decision | None:
        """The rest of the plan that the coach had given the player, if the table still lay on that plan."""
        known = self._known(played)
        if not (rest := rest_of_plan(known, self._notes.memo_after(played))):
            return None
        return rest if known.is_complete or rest.gave_up else rest._replace(end=known.after(*rest.steps))

    def plotted(self, played: int) -> list[tuple[int, float]]:
        return [] if (decision := self.at(played)).gave_up else [(played, decision.chance)]

    def _known(self, played: int) -> Position:
        return seen_position(self._replay[played].view())

    def _judge(self, known: Position) -> Judge:
        return self._opinions.judge(known)


def is_decided(attempt: History) -> bool:
    """Whether a second try at a mistake is over: a new card has shown or, if every card was known, one has moved."""
    start, now = attempt.table_after(0).view(), attempt.table.view()
    if seen_position(start).is_complete:
        return (start.tableau, start.foundations) != (now.tableau, now.foundations)
    return start.unseen != now.unseen


def chance_kept(attempt: History) -> float | None:
    """The chance that a second try leaves, before any new card shows. None if the search gave up."""
    replay = Replay.of(attempt)
    stretch = stretches_of(replay)[0]
    kept = Evaluator(replay).kept(stretch.end, stretch)
    return None if kept.gave_up else kept.chance
