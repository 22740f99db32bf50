"""The plan being followed, as text to keep between questions.

Thinking afresh in the middle of a plan could take back its first steps, and then make them again, for ever. So the
coach keeps to a plan while the table lies on it, whatever was drawn or undone in between.
"""

import json
import zlib

from bot.coach.decision import Aim, Decision
from bot.search.position import Position
from bot.search.steps import Step


def write_memo(position: Position, decision: Decision) -> str:
    if not decision.steps:
        return ""
    stops = list(map(_fingerprint, _as_known(position).along(decision.steps[:-1])))
    memo = {"aim": decision.aim.name, "chance": decision.chance, "stops": stops, "steps": decision.steps}
    return json.dumps(memo, separators=(",", ":"))


def rest_of_plan(position: Position, memo: str) -> Decision | None:
    """None if the table has left the plan, or draws have put one of its cards out of reach, or have made it dearer."""
    if not memo.startswith("{"):  # a plan in any other form is thought out again
        return None
    saved = json.loads(memo)
    aim, stops = Aim[saved["aim"]], saved["stops"]
    if (here := _fingerprint(position := _as_known(position))) not in stops:
        return None
    draws_matter = aim is Aim.COUNT or position.turnovers is not None
    rest: list[Step] = []
    for planned in map(Step._make, saved["steps"][len(stops) - 1 - stops[::-1].index(here) :]):
        step = next((each for each in position.steps() if each._replace(draws=planned.draws) == planned), None)
        if step is None or (draws_matter and step.draws > planned.draws):
            return None
        rest.append(step)
        position = position.after(step)
    return Decision(aim, tuple(rest), saved["chance"])


def _as_known(position: Position) -> Position:
    return position.whole if position.is_complete else position


def _fingerprint(position: Position) -> int:
    """The same in every process. Draws don't change it, unless they turn up cards."""
    piles = (*position.tableau, position.reserve, position.talon, bytes(sorted(position.wanted)))
    return zlib.crc32(b"\xff".join(piles))
