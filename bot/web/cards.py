"""A table for the page: where the cards lie, the legal moves and the marks. All of it comes from the view."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.engine.cards import ONE_DECK, RANK_CODES, Card
from bot.engine.moves import Area, Pile, Transfer, pile_name
from bot.engine.rules import built_on
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.play.display.offers import Offer
from bot.render.marks import Marks

Json = dict[str, Any]
_Place = tuple[str, int]  # a spot of the page, and how far from its bottom; -1 is the empty spot itself
_TAKES: dict[tuple[Variant, int], dict[str, list[str]]] = {}


def variant_of(view: View) -> Json:
    """`takes` lets the page aim a quick tap, made before the legal moves after the last one have reached it."""
    variant, base = view.variant, view.base
    if (variant, base) not in _TAKES:
        _TAKES[variant, base] = {top.code: _taken_by(view, top) for top in ONE_DECK}
    return {
        "decks": variant.decks,
        "piles": variant.piles,
        "stock": variant.stock,
        "draw": variant.draw,
        "order": RANK_CODES[base:] + RANK_CODES[:base],
        "takes": _TAKES[variant, base],
    }


def moves_of(view: View, offers: Iterable[Offer]) -> list[Json]:
    """The rules count every space as one target, but a card may be dropped on any of them."""
    spaces: list[Pile] = [index for index, pile in enumerate(view.tableau) if not pile]
    return [
        {
            "from": pile_name(Area.STOCK if len(offer.moves) > 1 else move.source),
            "card": offer.card.code,
            "count": move.count,
            "to": pile_name(target),
        }
        for offer in offers
        if isinstance(move := offer.moves[-1], Transfer)
        for target in (spaces if move.target in spaces else [move.target])
    ]


def marks_of(view: View, marks: Marks) -> Json:
    steps = [(*place, number) for (pile, row), number in marks.order.items() for place in _step_places(view, pile, row)]
    return {"cards": list(_marked(view, marks)), "steps": steps}


def _marked(view: View, marks: Marks) -> Iterator[_Place]:
    for pile, count in marks.piles.items():
        size = _size(view, pile)
        yield from ((pile_name(pile), size - 1 - down) for down in range(count))
    for suit, copy in marks.foundations:
        yield f"f{suit * view.variant.decks + copy}", view.foundations[suit][copy] - 1
    yield from (("seen", place) for place in marks.seen)


def _step_places(view: View, pile: Pile, row: int) -> list[_Place]:
    if pile is Area.FOUNDATION:
        return [(f"f{row}", view.foundations[row // view.variant.decks][row % view.variant.decks] - 1)]
    if pile is Area.STOCK:
        return [("seen", row), *([("w", row)] if row == view.waste_count - 1 else [])]
    return [(pile_name(pile), view.reserve_count - 1 if pile is Area.RESERVE else row)]


def _size(view: View, pile: Pile) -> int:
    if isinstance(pile, int):
        return len(view.tableau[pile])
    return {Area.STOCK: min(1, view.stock_count), Area.WASTE: view.waste_count, Area.RESERVE: view.reserve_count}[pile]


def _taken_by(view: View, top: Card) -> list[str]:
    return [card.code for card in sorted(built_on(view.variant, view.base, top))]
