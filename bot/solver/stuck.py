"""Whether a game can still make progress, and how, judged only from cards that the player has seen.

Splitting piles and taking cards back can always be reversed, so nearly any such move "leads" wherever another does.
A way on is therefore a shortest line, and a player who keeps to the first way never goes round in circles.
"""

from collections import deque
from dataclasses import dataclass
from functools import cache

from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.engine.view import View
from bot.solver.lines import moves_of
from bot.solver.position import RESERVE, TABLEAU, TALON, Position, position_of
from bot.solver.steps import CARD, NO_PILE, SOURCE, TARGET, Mover, Step, after

# Budgets count every position made, met before or not.
GLANCE = 600  # cheap enough for any table shown
FULL_LOOK = 100_000  # for a worker
_LISTING_COST = 6  # listing a position's steps takes as long as making this many positions
_MOST_WAYS = 5
_DETOUR = 2  # how many steps longer than the shortest way another may be

_Line = tuple[Step, ...]
_mover = cache(Mover)


@dataclass(frozen=True, slots=True)
class WaysOn:
    """Each line starts with a different move and ends with the move that makes progress. The shortest is first."""

    lines: tuple[tuple[Move, ...], ...] = ()
    decided: bool = True  # if not, a larger budget may find a way, or a better one

    @property
    def stuck(self) -> bool:
        return self.decided and not self.lines


def ways_on(view: View, budget: int = FULL_LOOK) -> WaysOn:
    """Lines that play a card from the reserve or stock. Failing those, the line that gets the most cards home.

    While part of the stock is unseen, the way on is to draw.
    """
    if view.seen_stock is None:
        return WaysOn(((DRAW,),))
    waste, stock = view.seen_stock[: view.waste_count], view.seen_stock[view.waste_count :]
    reserve = (view.reserve_top,) if view.reserve_top else ()
    piles = stock, waste, reserve, view.tableau, view.foundations
    return _ways_from(
        Table(view.variant, view.base, *piles, face_down=((),) * len(view.tableau), turnovers=None), budget
    )


def _ways_from(table: Table, budget: int) -> WaysOn:
    mover, start = _mover(table.variant), position_of(table)
    frontier: deque[tuple[Position, _Line, int]] = deque([(start, (), 0)])
    met = {_arrangement(start)}
    ways: dict[Step, _Line] = {}  # by first step
    nearest: dict[int, int] = {}  # for each card that can be played, the length of its shortest line
    homeward: list[_Line] = []
    most_gained = 0
    while frontier and budget > 0 and len(ways) < _MOST_WAYS:
        position, line, gained = frontier.popleft()
        if ways and len(line) >= min(nearest.values()) + _DETOUR:
            break
        steps = mover.steps(position)
        budget -= _LISTING_COST + len(steps)
        for step in steps:
            reached, longer = after(position, step), (*line, step)
            if reached[RESERVE] != start[RESERVE] or len(reached[TALON]) != len(start[TALON]):
                if nearest.setdefault(step[CARD], len(longer)) == len(longer):
                    ways.setdefault(longer[0], longer)
            elif (piles := _arrangement(reached)) not in met:
                met.add(piles)
                gain = gained + (step[TARGET] == NO_PILE) - (step[SOURCE] == NO_PILE)
                frontier.append((reached, longer, gain))
                if gain > most_gained:
                    most_gained, homeward = gain, [longer]
    found = [*ways.values()][:_MOST_WAYS] or homeward
    return WaysOn(tuple(moves_of(table, each) for each in found), decided=bool(ways) or not frontier)


def _arrangement(position: Position) -> bytes:
    # The order of piles doesn't matter, and the foundations hold whatever the tableau doesn't.
    return b"\xff".join(sorted(position[TABLEAU]))
