"""Which cards a picture points out."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine.cards import Card, Suit
from bot.engine.moves import Area, Draw, Move, Pile
from bot.engine.stock import sizes_in_reach
from bot.engine.view import View


@dataclass(frozen=True, slots=True)
class Marks:
    piles: Mapping[Pile, int] = field(default_factory=dict)  # how many cards from the top
    foundations: frozenset[tuple[Suit, int]] = frozenset()  # a suit, and which of its foundations
    is_hint: bool = False
    # A plan's step numbers, such as "2" or "1,3", by pile and place from the bottom. The stock's places are those of
    # `View.seen`, and the foundations' count along each suit in turn.
    order: Mapping[tuple[Pile, int], str] = field(default_factory=dict)
    seen: frozenset[int] = frozenset()  # places in `View.seen`


def what_changed(before: View, after: View) -> Marks:
    """The cards that arrived where they now lie."""
    piles: dict[Pile, int] = {}
    for index, (old, new) in enumerate(zip(before.tableau, after.tableau, strict=True)):
        stayed = len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
        piles[index] = len(new) - stayed
    in_play = after.stock_count + after.waste_count - before.stock_count - before.waste_count
    if in_play > 0 or (in_play == 0 and after.waste_count != before.waste_count):
        piles[Area.WASTE] = 1
    if after.reserve_count > before.reserve_count:
        piles[Area.RESERVE] = 1
    grown = frozenset(
        (suit, copy)
        for suit in Suit
        for copy, height in enumerate(after.foundations[suit])
        if height > before.foundations[suit][copy]
    )
    return Marks({pile: count for pile, count in piles.items() if count}, grown)


def suggested(view: View, moves: Sequence[Move], card: Card | None) -> Marks:
    """Both ends of a step that plays `card`. One that starts with draws comes from the stock."""
    last = moves[-1]
    piles: dict[Pile, int] = {Area.STOCK: 1} if isinstance(moves[0], Draw) else {}
    if isinstance(last, Draw) or card is None:
        return Marks(piles, is_hint=True)
    foundations = set()
    if last.source is Area.FOUNDATION:
        foundations.add((card.suit, view.foundations[card.suit].index(view.height_under(card) + 1)))
    elif not piles:
        piles[last.source] = last.count
    if last.target is Area.FOUNDATION:
        foundations.add((card.suit, view.foundations[card.suit].index(view.height_under(card))))
    else:
        piles[last.target] = 1
    sizes = dict(sizes_in_reach(view))
    drawn_to = sizes.get(len(moves) - 1) if len(moves) > 1 and last.source is Area.WASTE else None
    return Marks(piles, frozenset(foundations), is_hint=True, seen=frozenset([drawn_to - 1] if drawn_to else []))
