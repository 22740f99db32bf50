"""Plans: ways from here to the next card that turns up. Nothing new is learned on the way, so each is one decision."""

from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from bot.coach.knowledge import from_talon
from bot.solver import steps
from bot.solver.position import Position, layout
from bot.solver.steps import NO_PILE, Mover, Step, Trail, after, unwound

# Searches are bounded by the steps that they list, which is what their time follows.
_FIRST_LOOK = 4_000
_ENOUGH, _ENOUGH_AFTER_LONG = 200, 6

_TURNING_UP = frozenset({steps.RESERVE_HOME, steps.RESERVE_BUILD, steps.LAST_HOME, steps.WHOLE_PILE})

_Goal = Callable[[Position, Step], bool]


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    end: Position


class Found(NamedTuple):
    plans: list[Plan]  # shortest first
    is_settled: bool  # whether more patience would change nothing. With no plans, that proves that there is none.


def turns_up(step: Step) -> bool:
    """Whether the step shows the next reserve card, if there is a reserve."""
    return step[0] in _TURNING_UP


def find_plans(mover: Mover, start: Position, long_look: int) -> Found:
    """Splits and take-backs multiply the positions, so they are tried only if nothing simpler works."""
    found = _search(mover, start, _ends_reserve, _FIRST_LOOK, _ENOUGH, shuffles=False)
    if found.plans:
        return Found(found.plans, is_settled=True)
    return _search(mover, start, _ends_reserve, long_look, _ENOUGH_AFTER_LONG, shuffles=True)


def find_way(mover: Mover, start: Position, patience: int) -> Found:
    """One way to play every card of a short reserve."""
    found = _search(mover, start, _ends_reserve, patience, 1, shuffles=False)
    if found.plans or not found.is_settled:
        return found
    return _search(mover, start, _ends_reserve, patience, 1, shuffles=True)


def _ends_reserve(position: Position, step: Step) -> bool:
    return step[0] in _TURNING_UP and len(position[1]) == 1


def nearest_talon_plays(mover: Mover, start: Position) -> list[Plan]:
    """The shortest ways to play a talon card, without turning a card up on the way.

    Each step leaves a shorter way and each such play a shorter talon, so following these can't circle.
    """

    def is_goal(_: Position, step: Step) -> bool:
        return from_talon(step) or (turns_up(step) and bool(start[1]))

    found = _search(mover, start, is_goal, _FIRST_LOOK, _ENOUGH, shuffles=True)
    plays = [plan for plan in found.plans if from_talon(plan.steps[-1])]
    return [plan for plan in plays if len(plan.steps) == len(plays[0].steps)]


def varied(plans: list[Plan], count: int) -> list[Plan]:
    """Short plans, but not many that end with the same move."""
    endings: Counter[tuple[int, ...]] = Counter()

    def staleness(plan: Plan) -> float:
        kind, card, _, _, target, _ = plan.steps[-1]
        endings[kind, card, target] += 1
        return len(plan.steps) + endings[kind, card, target] / 2

    return sorted(plans, key=staleness)[:count]


def _search(mover: Mover, start: Position, is_goal: _Goal, patience: int, enough: int, *, shuffles: bool) -> Found:
    draw = mover.variant.draw
    queue: deque[tuple[Position, Step | None, Trail]] = deque([(start, None, None)])
    met: set[tuple[bytes, int]] = set()
    plans: dict[tuple[bytes, int], Plan] = {}
    while queue and patience > 0 and len(plans) < enough:
        position, last, trail = queue.popleft()
        if last:
            position, trail = after(position, last), (last, trail)
        if (key := _key(position, draw)) in met:
            continue
        met.add(key)
        for step in mover.steps(position, shuffles):
            patience -= 1
            if not is_goal(position, step):
                queue.append((position, step, trail))
            elif not last or from_talon(step) or _needs(step, last):
                end = after(position, step)
                plans.setdefault(_key(end, draw), Plan((*unwound(trail), step), end))
    return Found(list(plans.values()), is_settled=not queue or len(plans) >= enough)


def _key(position: Position, draw: int) -> tuple[bytes, int]:
    """A waste of whole draws reaches nothing that the next pass doesn't, so all such sizes count as one."""
    waste = position[3]
    return layout(position), waste if waste % draw and waste < len(position[2]) else 0


def _needs(step: Step, before: Step) -> bool:
    """Whether the step before had to come first. If not, it can wait until the next card shows, and so it should."""
    _, card, source, _, target, _ = step
    if turns_up(before):
        return True
    if target != NO_PILE:
        return target in (before[2], before[4])
    uncovered = source != NO_PILE and source == before[2]
    return uncovered or card == before[1] + (4 if before[4] == NO_PILE else 0)  # it follows one home, or a twin back
