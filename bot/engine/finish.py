"""`finish`: a win by foundation moves and draws alone, found from cards that the player has seen."""

from collections import Counter
from collections.abc import Iterator

from bot.engine.cards import RANKS, Card, Cards, Suit
from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Area, Move, Transfer
from bot.engine.stock import waste_sizes
from bot.engine.view import View
from bot.text.messages import msg

# The order of stock cards matters, and so does which copy of a card goes first, so this is a search.
# These bound its dead ends: the glance is taken for every table shown, the full look when a player asks.
GLANCE = 30
FULL_LOOK = 10_000

_Position = tuple[tuple[int, ...], Cards, int]  # heights of the tableau piles, waste then stock, size of the waste


class _OutOfPatience(Exception):
    pass


def finish_moves(view: View, dead_ends: int = FULL_LOOK) -> list[Move]:
    """The moves that play the game out. Raises IllegalMove if there are none."""
    if view.reserve_count:
        raise IllegalMove(
            msg("`finish` needs the reserve gone, and it still holds {number}.", number=view.reserve_count)
        )
    if view.seen_stock is None:
        raise IllegalMove(
            msg("`finish` needs the whole stock seen: draw its last {number} first.", number=view.stock_count)
        )
    try:
        moves = _Search(view, dead_ends).win_from((tuple(map(len, view.tableau)), view.seen_stock, view.waste_count))
    except _OutOfPatience:
        raise IllegalMove(msg("I found no way to win by draws and moves home alone. Play on a little.")) from None
    if moves is None:
        raise IllegalMove(
            msg("Draws and moves home alone don't win from here. Some cards must move on the tableau first.")
        )
    return moves


def can_finish(view: View) -> bool:
    try:
        return bool(finish_moves(view, GLANCE))
    except IllegalMove:
        return False


class _Search:
    def __init__(self, view: View, dead_ends: int) -> None:
        self._view = view
        self._patience = dead_ends
        self._lost: set[_Position] = set()
        self._left = Counter(view.seen_stock) + Counter(card for pile in view.tableau for card in pile)
        self._wanted = Counter(
            view.foundation_card(suit, height + 1)
            for suit in Suit
            for height in view.foundations[suit]
            if height < RANKS
        )

    def win_from(self, position: _Position) -> list[Move] | None:
        heights, stock, _ = position
        if not stock and not any(heights):
            return []
        if position in self._lost:
            return None
        tried = False
        for card, moves, after in self._ways_home(position):
            tried = True
            self._count(card, +1)
            rest = self.win_from(after)
            self._count(card, -1)
            if rest is not None:
                return moves + rest
        self._lost.add(position)
        self._patience -= not tried
        if self._patience < 0:
            raise _OutOfPatience
        return None

    def _ways_home(self, position: _Position) -> Iterator[tuple[Card, list[Move], _Position]]:
        heights, stock, waste = position
        for index, height in enumerate(heights):
            if height and self._wanted[card := self._view.tableau[index][height - 1]]:
                lowered = (*heights[:index], height - 1, *heights[index + 1 :])
                yield card, [Transfer(index, Area.FOUNDATION)], (lowered, stock, waste)
                if self._wanted[card] == self._left[card]:
                    return  # every copy has a place waiting, so sending this one first costs nothing
        for draws, size in waste_sizes(len(stock), waste, self._view.variant.draw):
            if self._wanted[card := stock[size - 1]]:
                moves: list[Move] = [*[DRAW] * draws, Transfer(Area.WASTE, Area.FOUNDATION)]
                yield card, moves, (heights, stock[: size - 1] + stock[size:], size - 1)

    def _count(self, card: Card, sent: int) -> None:
        self._left[card] -= sent
        self._wanted[card] -= sent
        if self._view.height_under(card) < RANKS - 1:
            self._wanted[Card((card.rank + 1) % RANKS, card.suit)] += sent
