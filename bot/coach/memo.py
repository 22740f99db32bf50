"""The plan being followed, as text to keep between questions.

Thinking afresh in the middle of a plan could take back its first steps, and then make them again, for ever. So the
coach keeps to a plan while the table lies on it, whatever was drawn or undone in between.

The text is saved with the game, so its form and the numbers of the step kinds must not change.
"""

import json
import zlib

from bot.coach.decision import Aim, Decision
from bot.search.cards import HIDDEN
from bot.search.position import Position
from bot.search.steps import Step

_DRAWS = 5  # a saved step is its move, and then its draws


def write_memo(position: Position, decision: Decision) -> str:
    if not decision.steps:
        return ""
    stops = list(map(_fingerprint, _as_known(position).along(decision.steps[:-1])))
    memo = [decision.aim.name, decision.chance, stops, [[*_move_of(step), step.draws] for step in decision.steps]]
    return json.dumps(memo, separators=(",", ":"))


def rest_of_plan(position: Position, memo: str) -> Decision | None:
    """None if the table has left the plan, or draws have put one of its cards out of reach, or have made it dearer."""
    if not memo:
        return None
    aim, chance, stops, steps = json.loads(memo)
    if (here := _fingerprint(position := _as_known(position))) not in stops:
        return None
    draws_matter = Aim[aim] is Aim.COUNT or position.turnovers is not None
    rest: list[Step] = []
    for saved in steps[len(stops) - 1 - stops[::-1].index(here) :]:
        step = next((each for each in position.steps() if _move_of(each) == saved[:_DRAWS]), None)
        if step is None or (draws_matter and step.draws > saved[_DRAWS]):
            return None
        rest.append(step)
        position = position.after(step)
    return Decision(Aim[aim], tuple(rest), chance)


def _move_of(step: Step) -> list[int]:
    return [step.kind, step.card, step.source, step.place, step.target]


def _as_known(position: Position) -> Position:
    return position.whole if position.is_complete else position


def _fingerprint(position: Position) -> int:
    """The same in every process. Draws don't change it, unless they turn up cards."""
    piles = (
        *position.tableau,
        position.reserve[-1:],
        position.talon.rstrip(bytes([HIDDEN])),
        bytes(sorted(position.wanted)),
    )
    return zlib.crc32(b"\xff".join(piles))
