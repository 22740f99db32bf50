"""`finish`: a win by foundation moves and draws alone, found from cards that the player has seen."""

from collections.abc import Iterator
from itertools import compress, count

from bot.engine.cards import ONE_DECK, RANKS, Cards, Suit
from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer
from bot.engine.view import View
from bot.text.messages import msg

# The order of stock cards matters, and so does which copy of a card goes first, so this is a search. It is bounded by
# its dead ends, and by every position that it enters. The glance is taken for every table shown, and the full look, in
# a worker, when a player asks.
GLANCE, GLANCE_POSITIONS = 30, 500
FULL_LOOK, FULL_LOOK_POSITIONS = 10_000, 80_000

_Position = tuple[bytes, bytes, int]  # heights of the tableau piles, waste then stock, size of the waste
_Way = tuple[int, Pile]  # draws, and then the pile whose top card goes home


class _OutOfPatience(Exception):
    pass


def finish_moves(view: View, dead_ends: int = FULL_LOOK, positions: int = FULL_LOOK_POSITIONS) -> list[Move]:
    """The moves that play the game out. Raises IllegalMove if there are none."""
    if view.reserve_count:
        raise IllegalMove(
            msg("`/finish` needs the reserve gone, and it still holds {number}.", number=view.reserve_count)
        )
    if view.seen_stock is None:
        raise IllegalMove(
            msg("`/finish` needs the whole stock seen: draw its last {number} first.", number=view.stock_count)
        )
    search = _Search(view, view.seen_stock, dead_ends, positions)
    try:
        ways = search.win_from(search.start)
    except _OutOfPatience:
        raise IllegalMove(msg("I found no way to win by draws and moves home alone. Play on a little.")) from None
    if ways is None:
        raise IllegalMove(
            msg("Draws and moves home alone don't win from here. Some cards must move on the tableau first.")
        )
    moves: list[Move] = []
    for draws, source in reversed(ways):
        moves += [DRAW] * draws
        moves.append(Transfer(source, Area.FOUNDATION))
    return moves


def may_finish(view: View) -> bool:
    """Whether there is anything to search for."""
    return not view.reserve_count and view.seen_stock is not None


def can_finish(view: View, *, full_look: bool = False) -> bool:
    try:
        return bool(finish_moves(view) if full_look else finish_moves(view, GLANCE, GLANCE_POSITIONS))
    except IllegalMove:
        return False


class _Search:
    """A card is the number `4 * height + suit`, so the next of its suit is 4 more. Piles are bytes, for speed."""

    def __init__(self, view: View, stock: Cards, dead_ends: int, positions: int) -> None:
        def packed(cards: Cards) -> bytes:
            return bytes(len(Suit) * ((rank - view.base) % RANKS) + suit for rank, suit in cards)

        self._draw, self._dead_ends, self._positions = view.variant.draw, dead_ends, positions
        self._tableau = [packed(pile) for pile in view.tableau]
        self._lost: set[_Position] = set()
        self.start = (bytes(map(len, view.tableau)), packed(stock), view.waste_count)
        in_play = b"".join([self.start[1], *self._tableau])
        self._left = [in_play.count(card) for card in range(len(ONE_DECK))]
        self._wanted = bytearray(256)  # how many foundations take each card next; also a table for `translate`
        for suit in Suit:
            for height in view.foundations[suit]:
                self._wanted[len(Suit) * height + suit] += 1

    def win_from(self, position: _Position) -> list[_Way] | None:
        """The last way first."""
        heights, stock, _ = position
        if not stock and not any(heights):
            return []
        self._positions -= 1
        if self._positions < 0 or self._dead_ends < 0:
            raise _OutOfPatience
        if position in self._lost:
            return None
        tried = False
        for card, way, after in self._ways_home(position):
            tried = True
            self._count(card, +1)
            rest = self.win_from(after)
            self._count(card, -1)
            if rest is not None:
                rest.append(way)
                return rest
        self._lost.add(position)
        self._dead_ends -= not tried
        return None

    def _ways_home(self, position: _Position) -> Iterator[tuple[int, _Way, _Position]]:
        heights, stock, waste = position
        for index, height in enumerate(heights):
            if height and self._wanted[card := self._tableau[index][height - 1]]:
                lowered = heights[:index] + bytes([height - 1]) + heights[index + 1 :]
                yield card, (0, index), (lowered, stock, waste)
                if self._wanted[card] == self._left[card]:
                    return  # every copy has a place waiting, so sending this one first costs nothing
        for draws, size in self._wanted_in_reach(stock, waste):
            yield stock[size - 1], (draws, Area.WASTE), (heights, stock[: size - 1] + stock[size:], size - 1)

    def _wanted_in_reach(self, stock: bytes, waste: int) -> Iterator[tuple[int, int]]:
        """Those of `stock.waste_sizes` that show a wanted card, found without a step for each draw."""
        wanted, draw, total = b"\0" + stock.translate(self._wanted), self._draw, len(stock)
        to_end = -((waste - total) // draw)
        for draws in compress(count(), wanted[waste:total:draw]):
            yield draws, waste + draws * draw
        if wanted[total]:
            yield to_end, total
        for draws in compress(count(), wanted[: total if waste % draw else waste : draw]):
            yield to_end + draws, draws * draw

    def _count(self, card: int, sent: int) -> None:
        self._left[card] -= sent
        self._wanted[card] -= sent
        self._wanted[card + 4] += sent
