"""The plan being followed, as text to keep between questions.

Thinking afresh in the middle of a plan could take back its first steps, and then make them again, for ever. So the
coach keeps to a plan while the table lies on it, whatever was drawn or undone in between.
"""

import json
from itertools import accumulate

from bot.coach.decision import Aim, Decision
from bot.coach.knowledge import Knowledge, fingerprint
from bot.solver.steps import DRAWS, Mover, Step, after


def write_memo(knowledge: Knowledge, decision: Decision) -> str:
    stops = list(map(fingerprint, accumulate(decision.steps[:-1], after, initial=knowledge.whole)))
    memo = [decision.aim.name, decision.chance, stops, decision.steps]
    return json.dumps(memo, separators=(",", ":")) if decision.steps else ""


def rest_of_plan(knowledge: Knowledge, memo: str) -> Decision | None:
    """None if the table has left the plan, or draws have put one of its cards out of reach, or have made it dearer."""
    if not memo:
        return None
    aim, chance, stops, steps = json.loads(memo)
    mover, position = Mover(knowledge.variant), knowledge.whole
    if fingerprint(position) not in stops:
        return None
    rest: list[Step] = []
    for saved in steps[len(stops) - 1 - stops[::-1].index(fingerprint(position)) :]:
        step = next((each for each in mover.steps(position) if list(each[:DRAWS]) == saved[:DRAWS]), None)
        if step is None or (Aim[aim] is Aim.COUNT and step[DRAWS] > saved[DRAWS]):
            return None
        rest.append(step)
        position = after(position, step)
    return Decision(Aim[aim], tuple(rest), chance)
