"""The table after a mistake and the table after the better plan, leaving out any card that either would turn up."""

from typing import NamedTuple

from bot.engine.cards import Card, Cards
from bot.engine.stock import waste_sizes
from bot.engine.view import View
from bot.review.points import Point

_MOST_IN_REACH = 12


class Outcome(NamedTuple):
    chance: float
    home: int
    foundations: Cards  # their top cards
    tableau: tuple[Cards, ...]
    only_here: Cards  # stock cards that draws reach in this outcome, and skip in the other


def outcomes_of(point: Point) -> tuple[Outcome, Outcome]:
    """The player's outcome, and then the better plan's."""
    unseen = point.table.view().seen.count(None)
    yours, better = point.reached.view(), point.table.play_all(point.better).view()
    return _outcome(point.after, yours, better, unseen), _outcome(point.before, better, yours, unseen)


def _outcome(chance: float, view: View, other: View, unseen: int) -> Outcome:
    skipped = set(other.seen) - set(_in_reach(other, unseen))
    only_here = tuple(card for card in _in_reach(view, unseen) if card in skipped)[:_MOST_IN_REACH]
    return Outcome(chance, view.home, tuple(view.foundation_tops()), view.tableau, only_here)


def _in_reach(view: View, unseen: int) -> dict[Card, None]:
    """Nearest first, and without the cards at the stock's end that were `unseen` when the choice was made."""
    seen = view.seen
    sizes = (size for _, size in waste_sizes(len(seen), view.waste_count, view.variant.draw))
    return dict.fromkeys(card for size in sizes if size <= len(seen) - unseen and (card := seen[size - 1]))
