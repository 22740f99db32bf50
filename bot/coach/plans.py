"""Plans: ways from here to the next card that turns up. Nothing new is learned on the way, so each is one decision."""

from typing import NamedTuple

from bot.coach.model import model_for
from bot.search.native import affordable, core
from bot.search.position import Position
from bot.search.steps import Steps

# In positions. The long look is taken only while no plan has been found.
_LOOK, _LONG_LOOK = 1_500, 150_000
_LONGEST_PLAN, _MOST_PLANS = 60, 1_000


class Plan(NamedTuple):
    steps: Steps
    glance: float = 0.0  # the chance that its end has at a glance, before any playout


class Found(NamedTuple):
    plans: list[Plan]
    is_settled: bool  # whether a longer search would change nothing. With no plans, that proves that there is none.


def find_plans(position: Position, long_look: int = _LONG_LOOK) -> Found:
    model, look = model_for(position.variant), max(100, affordable(_LOOK))
    for room in (look, max(look, affordable(long_look))):
        planner = core.Planner(core.Board(position, _LONGEST_PLAN), room, model.weights, model.prices)
        plans = [Plan(*each) for each in planner.plans(room, look, _MOST_PLANS)]
        if plans or planner.tried_everything():
            return Found(plans, is_settled=True)
    # The planner's shortcuts can't prove anything about a pile that goes right round the circle.
    return _first_way(core.Explorer(core.Board(position, 4 * _LONGEST_PLAN), room // 3, 4 * _LONGEST_PLAN, False))


def way_to_clear(position: Position, positions: int) -> Found:
    """One way to play every card of a short reserve."""
    board = core.Board(position, _LONGEST_PLAN)
    return _first_way(core.ClearingExplorer(board, max(100, affordable(positions)), _LONGEST_PLAN, True))


def _first_way(explorer: "core.Explorer") -> Found:
    plans = [Plan(steps) for steps in explorer.ways(1)]
    return Found(plans, bool(plans) or explorer.tried_everything())


def way_to_play_on(position: Position) -> Steps:
    """The shortest way to play a talon card or to turn up a card, or nothing if none is found.

    Each step leaves a shorter way, and each such play leaves fewer cards, so following these ways can't circle.
    """
    explorer = core.ProgressExplorer(core.Board(position, _LONGEST_PLAN), _LOOK, _LONGEST_PLAN)
    return next(iter(explorer.ways(1)), ())
