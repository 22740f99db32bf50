"""Which cards drawing can bring to the top of the waste."""

from collections.abc import Iterator

from bot.engine.cards import Card
from bot.engine.view import View


def waste_sizes(total: int, waste: int, draw: int, turnovers: int | None = None) -> Iterator[tuple[int, int]]:
    """Each (draws, size of the waste) that drawing alone reaches, nearest first, from 0 draws on."""
    met: set[int] = set()
    draws = 0
    while total and waste not in met:
        met.add(waste)
        if waste:
            yield draws, waste
        if waste == total and turnovers == 0:
            return
        if waste == total and turnovers:
            turnovers -= 1
        waste = min(waste % total + draw, total)
        draws += 1


def sizes_in_reach(view: View) -> Iterator[tuple[int, int]]:
    """The `waste_sizes` of this table."""
    return waste_sizes(view.waste_count + view.stock_count, view.waste_count, view.variant.draw, view.turnovers)


def reachable_cards(view: View) -> dict[Card, int]:
    """The fewest draws that put each card on top of the waste. Empty until the stock has been seen."""
    cards = view.seen_stock or ()
    nearest: dict[Card, int] = {}
    for draws, size in sizes_in_reach(view) if cards else ():
        nearest.setdefault(cards[size - 1], draws)
    return nearest
