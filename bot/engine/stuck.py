"""Whether a game can still make progress, judged only from cards that the player has seen."""

from collections import deque
from functools import lru_cache

from bot.engine.cards import Card, Cards
from bot.engine.moves import Area
from bot.engine.rules import legal_transfers, places_for
from bot.engine.stock import reachable_cards
from bot.engine.table import Table
from bot.engine.view import View

MOST_POSITIONS = 3000


def is_stuck(view: View) -> bool:
    """True only if no moves can ever play a card from the reserve or stock, or raise the number home.

    False also when the stock is unseen, or when there are too many rearrangements to rule out.
    """
    if view.seen_stock is None or view.won:
        return False
    # Drawing and rearranging don't affect each other, so the stock is just a set of cards on offer.
    reserve = (view.reserve_top,) if view.reserve_top else ()
    without_stock = Table(view.variant, view.base, (), (), reserve, view.tableau, view.foundations)
    return _leads_nowhere(without_stock, frozenset(reachable_cards(view)))


@lru_cache(maxsize=512)  # draws ask the same question again
def _leads_nowhere(start: Table, on_offer: frozenset[Card]) -> bool:
    frontier, met = deque([start]), {_arrangement(start)}
    while frontier:
        table = frontier.popleft()
        view = table.view()
        if any(places_for(view, card, Area.WASTE) for card in on_offer):
            return False
        for move in legal_transfers(view):
            after = table.play(move)
            if after.reserve != start.reserve or after.home > start.home:
                return False
            if (piles := _arrangement(after)) not in met:
                met.add(piles)
                frontier.append(after)
        if len(met) > MOST_POSITIONS:
            return False
    return True


def _arrangement(table: Table) -> tuple[Cards, ...]:
    # The order of piles doesn't matter, and the foundations hold whatever the tableau doesn't.
    return tuple(sorted(table.tableau))
