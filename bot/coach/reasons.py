"""Why a plan is played, told in its own cards. It starts with the step that would surprise a player most."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bot.coach.count.lookahead import short_steps
from bot.coach.decision import Aim, Decision
from bot.coach.first_pass import looking_is_free
from bot.coach.knowledge import Knowledge, from_talon, in_reach, knowledge_of
from bot.coach.plans import turns_up
from bot.coach.themes import Idea, Theme, follow, ideas_in
from bot.engine.count import counts_draws
from bot.engine.moves import Area, Move, Transfer, pile_name
from bot.engine.rules import built_on
from bot.engine.view import View
from bot.solver.building import fitting
from bot.solver.lines import line_of, steps_in
from bot.solver.position import RESERVE, TABLEAU, TALON, WANTED
from bot.solver.steps import CARD, KIND, NO_PILE, RESERVE_BUILD, RESERVE_HOME, SOURCE, TARGET, Mover, Step, after
from bot.text.messages import NOTHING, Message, any_of, joined, msg, plural


class Reason(NamedTuple):
    theme: Theme
    words: Message


def why(view: View, line: Sequence[Move]) -> Reason:
    """For a plan to the next card that turns up, or one that wins once every card's place is known."""
    knowledge = knowledge_of(view)
    steps = tuple(steps_in(Mover(view.variant), knowledge.whole, view.base, line))
    if steps and tuple(line) == line_of(knowledge.whole, view.base, short_steps(knowledge)):
        return reason_for(knowledge, Decision(Aim.COUNT, steps))
    if knowledge.unseen_stock:
        return reason_for(knowledge, Decision(Aim.FIRST_PASS, steps))
    is_one_plan = turns_up(steps[-1]) and view.reserve_top and not any(map(turns_up, steps[:-1]))
    return reason_for(knowledge, Decision(Aim.NEXT_CARD if is_one_plan else Aim.WIN, steps))


def why_it_wins(view: View, line: Sequence[Move]) -> Message:
    """For the start of a win, which ends by playing from the stock or the reserve or by emptying a pile."""
    knowledge = knowledge_of(view)
    steps = tuple(steps_in(Mover(view.variant), knowledge.whole, view.base, line))
    told = {words: None for idea in ideas_in(knowledge, steps) if (words := _idea_in_words(knowledge, idea))}
    *_, last = steps
    card = knowledge.card(last[CARD])
    if from_talon(last):
        point = msg("The point is to get {card} out of the stock.", card=card)
    elif last[KIND] in (RESERVE_HOME, RESERVE_BUILD):
        point = msg("The point is to find a place for the reserve's {card}.", card=card)
    else:
        point = msg(
            "The point is to empty {pile}, by finding a place for {card}.", pile=pile_name(last[SOURCE]), card=card
        )
    return joined([point, *list(told)[:2]])


def why_it_stays(view: View, move: Transfer) -> Message:
    """What a move gives up while part of the stock is unseen. It names no unseen card's place."""
    card, onto = view.lead_card(move), view.movable(move.target)
    costs = []
    if move.source is Area.WASTE and view.variant.draw > 1:
        costs.append(
            plural(
                "Taking it shifts the threes, before you have seen the last {count} card of the stock.",
                "Taking it shifts the threes, before you have seen the last {count} cards of the stock.",
                view.seen.count(None),
            )
        )
    to_come = {*view.unseen, *filter(None, view.seen), *view.movable(Area.RESERVE)} - {card}
    if onto and (rivals := sorted(to_come.intersection(built_on(view.variant, view.base, onto[-1])))):
        costs.append(msg("It covers {under}, which could take {cards} instead.", under=onto[-1], cards=any_of(rivals)))
    elif move.target is Area.FOUNDATION and (
        takers := sorted(to_come.intersection(built_on(view.variant, view.base, card)))
    ):
        costs.append(msg("Kept out, it could still take {cards}.", cards=any_of(takers)))
    unknown = msg("Drawing first shows whether another card needs its place.")
    return joined([msg("Leave {card} where it is for now.", card=card), *(costs or [unknown])])


def reason_for(knowledge: Knowledge, decision: Decision) -> Reason:
    match decision.aim:
        case Aim.NEXT_CARD:
            return _to_next_card(knowledge, decision.steps)
        case Aim.COUNT:
            return Reason(Theme.COUNT, _for_the_count(knowledge, decision.steps))
        case Aim.FIRST_PASS:
            return _in_first_pass(knowledge, decision.steps)
        case Aim.WIN:
            card = knowledge.card(decision.steps[0][CARD])
            words = msg("Every card's place is known now, and this line wins. It starts with {card}.", card=card)
        case Aim.KEEP_MOVING:
            card = knowledge.card(decision.steps[-1][CARD])
            words = msg("There were too many lines to try them all. Playing {card} keeps the game moving.", card=card)
        case Aim.LOST if not knowledge.is_complete:
            card = knowledge.card(knowledge.position[RESERVE][0])
            words = msg("I see no way on: no moves can free the reserve's {card}.", card=card)
        case Aim.LOST:
            words = msg("I see no way on: every card's place is known, and no line wins.")
        case Aim.GAVE_UP:
            words = msg("I see no way on, though there were too many lines to try them all.")
    return Reason(Theme.ENDING if knowledge.is_complete else Theme.NEXT_CARD, words)


def _in_first_pass(knowledge: Knowledge, steps: Sequence[Step]) -> Reason:
    if steps:
        card = knowledge.card(steps[-1][CARD])
        words = msg("Play {card} while it shows: the next pass through the stock will skip it.", card=card)
        return Reason(Theme.THREES, words)
    if counts_draws(knowledge.variant):
        return Reason(Theme.COUNT, msg("Nothing here is worth a move, and in this game every move counts. Draw on."))
    if looking_is_free(knowledge):
        words = msg("Look through the stock first. Passes are free, and then only the reserve's order is unknown.")
    else:
        words = msg(
            "Draw, and look. A card has left the waste, so this pass turns up cards that the next one will skip."
        )
    return Reason(Theme.LOOK, words)


def _for_the_count(knowledge: Knowledge, steps: Sequence[Step]) -> Message:
    """What pays for the plan's first move that sends no card home."""
    if knowledge.position[RESERVE] and turns_up(steps[-1]):
        return _payoff(knowledge, steps)
    builds = (number for number, step in enumerate(steps) if step[TARGET] != NO_PILE)
    if (first := next(builds, None)) is None:
        return msg("No move is wasted: each card goes straight home.")
    card, home = knowledge.card(steps[first][CARD]), [step for step in steps[first:] if step[TARGET] == NO_PILE]
    if home:
        other = knowledge.card(home[0][CARD])
        return msg("Building {card} costs a move, and then {other} goes home.", card=card, other=other)
    card = knowledge.card(steps[-1][CARD])  # with no card home, the plan ends by building from the waste
    return msg("Building {card} costs a move, but leaves less to draw through on every pass.", card=card)


def _to_next_card(knowledge: Knowledge, steps: Sequence[Step]) -> Reason:
    ideas = ideas_in(knowledge, steps)
    told = [Reason(idea.theme, words) for idea in ideas if (words := _idea_in_words(knowledge, idea))]
    others = [each for each in told if each.theme is not told[0].theme]
    told = [*told[:1], *_detour(knowledge, steps), *_card_left_out(knowledge, steps), *others][:2]
    payoff = _payoff(knowledge, steps)
    if not told:
        rest = msg("Other moves can wait.") if len(steps) == 1 else NOTHING
        return Reason(ideas[0].theme if ideas else Theme.NEXT_CARD, joined([payoff, rest]))
    return Reason(told[0].theme, joined([*(each.words for each in told), payoff]))


def _idea_in_words(knowledge: Knowledge, idea: Idea) -> Message:
    cards = {"card": knowledge.card(idea.card), "other": knowledge.card(idea.other)}
    match idea.theme:
        case Theme.TAKE_BACK if idea.card != idea.other:
            return msg("{card} comes back from home to take {other}.", **cards)
        case Theme.THREES:
            return msg("Taking {card} shifts the threes, which brings {other} within reach.", **cards)
        case Theme.SPLIT:
            return msg("Splitting the run at {card} uncovers {other}.", **cards)
        case Theme.HOLD:
            return msg("{card} could go home, but stays to take {other}.", **cards)
        case Theme.TWIN:
            return msg("Use {card}: with {other}, the rest of the plan fails.", **cards)
    return NOTHING


def _detour(knowledge: Knowledge, steps: Sequence[Step]) -> list[Reason]:
    """A stock card that the plan would work without."""
    mover, positions = Mover(knowledge.variant), list(accumulate(steps, after, initial=knowledge.position))
    for at, step in enumerate(steps):
        if from_talon(step) and (without := follow(mover, positions[at], steps[at + 1 :])):
            card, skipped = knowledge.card(step[CARD]), set(without[TALON]) - in_reach(knowledge, without)
            playable = (each[CARD] for each in mover.steps(positions[-1]) if from_talon(each))
            if (other := next((each for each in playable if each in skipped), None)) is not None:
                words = msg(
                    "{card} is taken only to shift the threes: it leaves {other} within reach for later.",
                    card=card,
                    other=knowledge.card(other),
                )
                return [Reason(Theme.THREES, words)]
            if step[CARD] in skipped:
                return [
                    Reason(Theme.THREES, msg("{card} is taken now, since later the draws would skip it.", card=card))
                ]
    return []


def _card_left_out(knowledge: Knowledge, steps: Sequence[Step]) -> list[Reason]:
    """A card that could go home now, which the plan leaves for one that is still in the reserve."""
    start, end = knowledge.position, reduce(after, steps, knowledge.position)
    for pile, later in zip(start[TABLEAU], end[TABLEAU], strict=True):
        card = pile[-1]
        coming = [knowledge.card(each) for each in fitting(knowledge.variant)[card] if each in knowledge.hidden]
        if card in start[WANTED] and later[-1] == card and coming:
            words = msg(
                "{card} could go home, but the reserve still holds {other}, which it can take.",
                card=knowledge.card(card),
                other=coming[0],
            )
            return [Reason(Theme.HOLD, words)]
    return []


def _payoff(knowledge: Knowledge, steps: Sequence[Step]) -> Message:
    *lead_up, last = steps
    card, reserve = knowledge.card(last[CARD]), knowledge.card(knowledge.position[RESERVE][0])
    if last[KIND] == RESERVE_HOME:
        return msg("The reserve's {card} goes home.", card=card)
    if last[TARGET] == NO_PILE:
        return msg("{card} goes home, and the reserve's {reserve} fills its space.", card=card, reserve=reserve)
    under = knowledge.card(reduce(after, lead_up, knowledge.position)[TABLEAU][last[TARGET]][-1])
    if last[KIND] == RESERVE_BUILD:
        return msg("{under} takes the reserve's {card}.", under=under, card=card)
    return msg(
        "{under} takes {card}, and the reserve's {reserve} fills the space.", under=under, card=card, reserve=reserve
    )
