"""A table for the page: where the cards lie, the legal moves and the marks. All of it comes from the view."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from bot.engine.cards import ONE_DECK, RANK_CODES, RANKS
from bot.engine.moves import Area, Pile, Transfer, pile_name, read_move
from bot.engine.rules import built_on, fills_space, may_lift
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.play.display.offers import Offer
from bot.render.marks import Marks

Json = dict[str, Any]
_Place = tuple[str, int]  # a spot of the page, and how far from its bottom; -1 is the empty spot itself


def variant_of(view: View) -> Json:
    return _described(view.variant, view.base)


@cache
def _described(variant: Variant, base: int) -> Json:
    """The rules go as lists that the engine fills, so the page can aim a quick or offline move without knowing one."""
    sources: dict[str, Pile] = {"w": Area.WASTE, "r": Area.RESERVE, "f": Area.FOUNDATION, "t": 0}
    one_suit, three_cards = ONE_DECK[:RANKS], ONE_DECK[:3]
    lifts = [name for count, name in enumerate(("top", "part", "whole"), 1) if may_lift(variant, count, three_cards)]
    return {
        "id": variant.id,
        "decks": variant.decks,
        "piles": variant.piles,
        "stock": variant.stock,
        "draw": variant.draw,
        "reserve": "open" if variant.open_reserve else "closed" if variant.reserve else "none",
        "staircase": variant.staircase,
        "order": RANK_CODES[base:] + RANK_CODES[:base],
        "takes": {top.code: [card.code for card in sorted(built_on(variant, base, top))] for top in ONE_DECK},
        "spaces": {
            name: "".join(RANK_CODES[card.rank] for card in one_suit if fills_space(variant, card, source))
            for name, source in sources.items()
        },
        "lifts": [*lifts, "f"] if variant.take_backs else lifts,
        "refills": variant.reserve_fills_spaces,
    }


def plan_of(line: Iterable[str]) -> list[Json]:
    """`line` is the coach's, as its JSON gives it."""
    return [
        {
            "from": pile_name(move.source),
            "to": pile_name(move.target),
            "count": move.count,
            "card": move.card and move.card.code,
        }
        if isinstance(move, Transfer)
        else {"from": pile_name(Area.STOCK)}
        for move in map(read_move, line)
    ]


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
    if isinstance(pile, int):
        return [(pile_name(pile), view.face_down[pile] + row)]
    return [(pile_name(pile), view.reserve_count - 1)]


def _size(view: View, pile: Pile) -> int:
    if isinstance(pile, int):
        return view.face_down[pile] + len(view.tableau[pile])
    return {Area.STOCK: min(1, view.stock_count), Area.WASTE: view.waste_count, Area.RESERVE: view.reserve_count}[pile]
