"""Which cards drawing can bring to the top of the waste."""

from collections.abc import Iterator

from bot.engine.cards import Card
from bot.engine.view import View


def waste_sizes(total: int, waste: int, draw: int) -> Iterator[tuple[int, int]]:
    """Each (draws, size of the waste) that drawing alone reaches, nearest first, from 0 draws on."""
    met: set[int] = set()
    draws = 0
    while total and waste not in met:
        met.add(waste)
        if waste:
            yield draws, waste
        waste = min(waste % total + draw, total)
        draws += 1


def reachable_cards(view: View) -> dict[Card, int]:
    """The fewest draws that put each card on top of the waste. Empty until the stock has been seen."""
    cards = view.seen_stock or ()
    nearest: dict[Card, int] = {}
    for draws, size in waste_sizes(len(cards), view.waste_count, view.variant.draw):
        nearest.setdefault(cards[size - 1], draws)
    return nearest
