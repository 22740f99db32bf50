"""Which cards drawing can bring to the top of the waste, and how many draws a game has left."""

from collections.abc import Iterator

from bot.engine.cards import Card
from bot.engine.view import View
from bot.text.messages import Message, msg, plural


def waste_sizes(total: int, waste: int, draw: int, turnovers: int | None = None) -> Iterator[tuple[int, int]]:
    """Each size that the waste reaches by drawing alone, with the number of draws that it takes, nearest first.

    `total` counts the waste and the stock together.

    >>> list(waste_sizes(total=7, waste=2, draw=3))
    [(0, 2), (1, 5), (2, 7), (3, 3), (4, 6)]
    """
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


def most_draws(view: View) -> int | None:
    """How many times in a row the player can still draw. None if passes are unlimited."""
    return None if view.turnovers is None else _draws_through(view, view.turnovers)


def draws_in_last_pass(view: View, draws: int) -> bool:
    """Whether the last of that many draws is made in the game's last pass."""
    if view.turnovers is None:
        return False
    return draws > (_draws_through(view, view.turnovers - 1) if view.turnovers else 0)


def turnovers_left(turnovers: int) -> Message:
    if not turnovers:
        # Translators: a pass is one way through the stock. This is also a small label in the picture.
        return msg("last pass")
    # Translators: a turnover turns the waste back into the stock. This is also a small label in the picture.
    return plural("{count} turnover left", "{count} turnovers left", turnovers)


def _draws_through(view: View, turnovers: int) -> int:
    """The draws that empty the stock, and then make that many more passes."""
    return view.draws_in_pass + turnovers * -(-(view.stock_count + view.waste_count) // view.variant.draw)


def reachable_cards(view: View) -> dict[Card, int]:
    """The fewest draws that put each card on top of the waste. Empty until the stock has been seen."""
    cards = view.seen_stock or ()
    nearest: dict[Card, int] = {}
    for draws, size in sizes_in_reach(view) if cards else ():
        nearest.setdefault(cards[size - 1], draws)
    return nearest
