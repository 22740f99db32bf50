"""The table after a mistake and the table after the better plan, leaving out any card that either would turn up."""

from typing import NamedTuple

from bot.engine.cards import Card, Cards
from bot.engine.stock import sizes_in_reach
from bot.engine.view import View
from bot.review.points import Point

_MOST_IN_REACH = 12


class Outcome(NamedTuple):
    chance: float
    home: int
    foundations: Cards  # their top cards
    tableau: tuple[Cards, ...]
    face_down: tuple[int, ...]
    opens: int | None  # the pile whose next card turns up. That card is still counted as face down.
    only_here: Cards  # stock cards that draws reach in this outcome, and skip in the other


def outcomes_of(point: Point) -> tuple[Outcome, Outcome]:
    """The player's outcome, and then the better plan's."""
    start, yours, better = point.table.view(), point.reached.view(), point.table.play_all(point.better).view()
    return _outcome(point.after, start, yours, better), _outcome(point.before, start, better, yours)


def _outcome(chance: float, start: View, view: View, other: View) -> Outcome:
    unseen = start.seen.count(None)
    skipped = set(other.seen) - set(_in_reach(other, unseen))
    only_here = tuple(card for card in _in_reach(view, unseen) if card in skipped)[:_MOST_IN_REACH]
    opens = next((pile for pile, count in enumerate(view.face_down) if count < start.face_down[pile]), None)
    tableau = tuple(() if pile == opens else cards for pile, cards in enumerate(view.tableau))
    return Outcome(chance, view.home, tuple(view.foundation_tops()), tableau, start.face_down, opens, only_here)


def _in_reach(view: View, unseen: int) -> dict[Card, None]:
    """The cards that draws reach, nearest first. The stock's last cards were `unseen` then, and are left out."""
    seen = view.seen
    sizes = (size for _, size in sizes_in_reach(view))
    return dict.fromkeys(card for size in sizes if size <= len(seen) - unseen and (card := seen[size - 1]))
