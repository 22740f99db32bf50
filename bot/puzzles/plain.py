"""Plain play: what a player does without a plan. It says what is tempting, and what is routine."""

from functools import lru_cache

from bot.engine.variants import Variant
from bot.solver.grading import URGES
from bot.solver.position import RESERVE, Position, is_won, layout
from bot.solver.steps import Mover, Step, after

_SECOND_THOUGHTS = 5  # dead ends that a routine win may step back from


def plain_steps(mover: Mover, position: Position) -> list[Step]:
    """The most tempting first. None takes a card back, or splits a run but to send a card home."""
    liked = (step for step in mover.steps(position, shuffles=False) if step[0] in URGES)
    return sorted(liked, key=lambda step: (URGES[step[0]], -step[1], step[2:]))


def drawn_out(position: Position) -> Position:
    """At the end of the pass. From there, drawing on puts no card out of reach."""
    tableau, reserve, talon, _, wanted = position
    return tableau, reserve, talon, len(talon), wanted


def is_routine(variant: Variant, position: Position) -> bool:
    """Whether the reserve is gone, and plain play wins. Drawing doesn't change the answer."""
    return not position[RESERVE] and _wins_plainly(variant, drawn_out(position))


@lru_cache(maxsize=256)
def _wins_plainly(variant: Variant, start: Position) -> bool:
    mover, met, dead_ends = Mover(variant), set(), 0
    waiting: list[tuple[Position, Step | None]] = [(start, None)]
    while waiting and dead_ends <= _SECOND_THOUGHTS:
        position, last = waiting.pop()
        position = after(position, last) if last else position
        if is_won(position):
            return True
        if (key := (layout(position), position[3])) not in met:
            met.add(key)
            ways = plain_steps(mover, position)
            dead_ends += not ways
            waiting += [(position, step) for step in reversed(ways)]
    return False
