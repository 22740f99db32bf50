"""Short play with several decks and unlimited passes, where nearly any play wins and the skill is in needing few moves.

The coach looks about as far ahead as a careful player can.
"""

from bot.engine.variants import Variant
from bot.search.native import core
from bot.search.position import Position
from bot.search.steps import Step, StepKind, Steps

DRAWS_AHEAD = 10
_DRAWS_IN_A_PLAN = 4
_LONGEST_LINE = 600  # in steps


def plays_for_the_count(variant: Variant) -> bool:
    return variant.decks > 1 and variant.passes is None


def moves_left(position: Position) -> float:
    """Roughly how many moves a win still needs. Only the differences between positions mean anything."""
    return core.moves_left(core.Board(position, 0))


def short_steps(position: Position, draws_ahead: int = DRAWS_AHEAD) -> Steps:
    """The start of the cheapest line. Empty if no move is worth making: on the first pass, that means to draw."""
    if not plays_for_the_count(position.variant):
        return ()
    most_draws = 0 if position.unseen_stock else 2 * (len(position.talon) // position.variant.draw + 1)
    lookahead, drawn = core.Lookahead(core.Board(position, _LONGEST_LINE), most_draws), min(draws_ahead, most_draws)
    lookahead.draw(drawn)
    while not (plan := _plan_in(lookahead.best_line())) and drawn < most_draws:
        lookahead.draw(1)
        drawn += 1
    return plan


def _plan_in(line: Steps) -> Steps:
    """As much of a line as is worth keeping to. It ends with a card home or out of the talon, so it can't circle."""
    steps: list[Step] = []
    length = draws = waiting = 0
    for step in line:
        if step.kind is StepKind.DRAW:
            waiting += 1
            continue
        if step.from_talon:
            step, draws, waiting = step._replace(draws=waiting), draws + waiting, 0
        if length and draws > _DRAWS_IN_A_PLAN:
            break
        steps.append(step)
        if step.turns_up:
            return tuple(steps)
        if step.from_talon or step.goes_home:
            length = len(steps)
    return tuple(steps[:length])
