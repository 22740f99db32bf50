"""Whether a game can still make progress, and how, judged only from cards that the player has seen.

Splitting piles and taking cards back can always be reversed, so nearly any such move "leads" wherever another does.
A way on is therefore a shortest line, and a player who keeps to the first way never goes round in circles.
"""

from dataclasses import dataclass

from bot.engine.moves import DRAW, Move
from bot.engine.view import View
from bot.search.lines import line_of
from bot.search.native import affordable, core
from bot.search.position import seen_position
from bot.search.steps import Step, Steps

GLANCE = max(60, affordable(400))  # positions; cheap enough for every table that is shown
FULL_LOOK = max(5_000, affordable(100_000))
_LONGEST_WAY = 250  # in steps
_MOST_ENDS, _MOST_WAYS = 40, 5
_DETOUR = 2  # how many steps longer than the shortest way another may be


@dataclass(frozen=True, slots=True)
class WaysOn:
    """Each line starts with a different move and ends with the move that makes progress. The shortest is first."""

    lines: tuple[tuple[Move, ...], ...] = ()
    decided: bool = True  # if not, a larger search may find a way, or a better way

    @property
    def stuck(self) -> bool:
        return self.decided and not self.lines


def ways_on(view: View, positions: int = FULL_LOOK) -> WaysOn:
    """Lines that turn up a card or play one from the stock. Failing those, the line that gets the most cards home.

    While part of the stock is unseen, the way on is to draw.
    """
    if view.seen_stock is None:
        return WaysOn(((DRAW,),))
    position = seen_position(view)
    for room in sorted({min(GLANCE, positions), positions}):  # a larger search would only add longer ways
        explorer = core.ProgressExplorer(core.Board(position, _LONGEST_WAY), room, _LONGEST_WAY)
        if ways := explorer.ways(_MOST_ENDS):
            return WaysOn(tuple(line_of(position, way) for way in _different(ways)))
        if explorer.tried_everything():
            break
    homeward = line_of(position, explorer.most_home())
    return WaysOn((homeward,) if homeward else (), explorer.tried_everything())


def _different(ways: list[Steps]) -> list[Steps]:
    """For each first step, the shortest way, if no other way plays its last card sooner."""
    by_first_step: dict[Step, Steps] = {}
    nearest: dict[int, int] = {}
    for way in sorted(ways, key=len):
        if len(way) <= len(ways[0]) + _DETOUR and nearest.setdefault(way[-1].card, len(way)) == len(way):
            by_first_step.setdefault(way[0], way)
    return list(by_first_step.values())[:_MOST_WAYS]
