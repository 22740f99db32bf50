"""The stock as the player has seen it, in groups of three. The picture, the text and the terminal all show this."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Area
from bot.engine.rules import places_for
from bot.engine.stock import sizes_in_reach
from bot.engine.view import View

GROUP = 3


class SeenCard(NamedTuple):
    place: int  # its index in `View.seen`
    card: Card | None  # None until it has been turned up
    draws: int | None  # how many bring it to the top of the waste: 0 if it is there, None if no draws do
    playable: bool  # drawing reaches it, and it has a place to go. Always False in a puzzle.


Groups = Sequence[Sequence[SeenCard]]


def fits_in(view: View, most_groups: int) -> bool:
    return view.waste_count + view.stock_count <= GROUP * most_groups


def whole_stock(view: View) -> Groups:
    """In threes from the bottom of the waste, as the next pass will turn them."""
    return _described(view, _threes(view))


@lru_cache(maxsize=128)  # one reply asks three times: for its buttons, its picture and its alt text
def part_of_stock(view: View, most_groups: int) -> Groups:
    """The whole stock if it fits. Otherwise the coming draws, or the latest draws until the stock is seen."""
    if fits_in(view, most_groups):
        return whole_stock(view)
    if view.seen_stock is None:
        first = max(0, view.waste_count // GROUP + 1 - most_groups)
        return _described(view, _threes(view)[first : first + most_groups])
    total, start, groups = len(view.seen_stock), view.waste_count, []
    if view.turnovers == 0:  # the waste will not come round again, so its top cards fill any room left
        start = min(start, total - GROUP * most_groups)
    for _ in range(most_groups):
        start %= total
        groups.append(range(start, start := min(start + GROUP, total)))
    return _described(view, groups)


def _threes(view: View) -> list[range]:
    total = view.waste_count + view.stock_count
    return [range(start, min(start + GROUP, total)) for start in range(0, total, GROUP)]


def _described(view: View, groups: Iterable[range]) -> Groups:
    cards = view.seen
    reach = {size - 1: draws for draws, size in sizes_in_reach(view)}

    def describe(place: int) -> SeenCard:
        card, draws = cards[place], reach.get(place)
        playable = card and draws is not None and not view.hides_hints and places_for(view, card, Area.WASTE)
        return SeenCard(place, card, draws, bool(playable))

    return [[describe(place) for place in group] for group in groups]
