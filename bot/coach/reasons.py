"""Why a plan is played, told in its own cards."""

from collections.abc import Sequence
from itertools import accumulate

from bot.coach.decision import Aim, Decision
from bot.coach.knowledge import Knowledge, from_talon
from bot.solver.position import Position, reach_mask
from bot.solver.steps import BRIDGE, NO_PILE, RESERVE_BUILD, RESERVE_HOME, Step, after
from bot.text.messages import NOTHING, Message, joined, msg


def reason_for(knowledge: Knowledge, decision: Decision) -> Message:
    match decision.aim:
        case Aim.NEXT_CARD:
            return _to_next_card(knowledge, decision.steps)
        case Aim.FIRST_PASS:
            card = knowledge.card(decision.steps[-1][1])
            return msg("Play {card} while it shows: the next pass through the stock will skip it.", card=card)
        case Aim.WIN:
            card = knowledge.card(decision.steps[0][1])
            return msg("Every card's place is known now, and this line wins. It starts with {card}.", card=card)
        case Aim.KEEP_MOVING:
            card = knowledge.card(decision.steps[-1][1])
            return msg("I found no sure way ahead. Playing {card} at least changes what the draws reach.", card=card)
        case Aim.LOST if not knowledge.is_complete:
            card = knowledge.card(knowledge.position[1][0])
            return msg("I see no way on: no moves can free the reserve's {card}.", card=card)
        case Aim.LOST:
            return msg("I see no way on: every card's place is known, and no line wins.")
        case Aim.GAVE_UP:
            return msg("I see no way on, though there were too many lines to try them all.")


def _to_next_card(knowledge: Knowledge, steps: Sequence[Step]) -> Message:
    *lead_up, last = steps
    positions = list(accumulate(lead_up, after, initial=knowledge.position))
    _, card, _, _, target, _ = last
    footing = card - 4 if target == NO_PILE else positions[-1][0][target][-1]  # what the last card lands on
    payoff = _payoff(knowledge, last, footing)
    if not lead_up:
        return joined([payoff, msg("Other moves can wait.")])
    return joined([_preparation(knowledge, lead_up, positions, footing), payoff])


def _payoff(knowledge: Knowledge, last: Step, footing: int) -> Message:
    kind, _, _, _, target, _ = last
    card, under, reserve = map(knowledge.card, (last[1], footing, knowledge.position[1][0]))
    if kind == RESERVE_HOME:
        return msg("The reserve's {card} goes home.", card=card)
    if kind == RESERVE_BUILD:
        return msg("{under} takes the reserve's {card}.", under=under, card=card)
    if target == NO_PILE:
        return msg("{card} goes home, and the reserve's {reserve} fills its space.", card=card, reserve=reserve)
    return msg(
        "{under} takes {card}, and the reserve's {reserve} fills the space.", under=under, card=card, reserve=reserve
    )


def _preparation(knowledge: Knowledge, steps: Sequence[Step], positions: Sequence[Position], footing: int) -> Message:
    """What the last of these steps does for the plan, and what made it possible."""
    *earlier, step = steps
    kind, _, source, index, target, _ = step
    card = knowledge.card(step[1])
    if source != NO_PILE and (step[1] != footing or target != NO_PILE):
        return msg(
            "Moving {card} uncovers {under}.", card=card, under=knowledge.card(positions[-2][0][source][index - 1])
        )
    if kind >= BRIDGE:
        return msg("{card} comes back from home.", card=card)
    if from_talon(step) and (opener := _what_brings_within_reach(knowledge, steps, positions)) is not None:
        return msg("Taking {first} brings {card} within reach.", first=knowledge.card(opener), card=card)
    if target == NO_PILE:
        return msg("{card} goes home first.", card=card)
    under = positions[-2][0][target][-1]
    placed = any(each[1] == under for each in earlier)
    made = msg("{under} makes a place for {card}.", under=knowledge.card(under), card=card) if placed else NOTHING
    return made or msg("{card} comes from the stock onto {under}.", card=card, under=knowledge.card(under))


def _what_brings_within_reach(knowledge: Knowledge, steps: Sequence[Step], positions: Sequence[Position]) -> int | None:
    """The earlier talon card without whose taking the last step's card could not be drawn."""
    index = steps[-1][3]
    for step, (_, _, talon, waste, _) in reversed(list(zip(steps[:-1], positions, strict=False))):
        if from_talon(step):
            index += step[3] <= index
            if not reach_mask(len(talon), waste, knowledge.variant.draw) >> index & 1:
                return step[1]
    return None
