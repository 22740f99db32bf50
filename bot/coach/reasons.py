"""Why a plan is played, told in its own cards. It starts with the step that would surprise a player most."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.coach.decision import Aim, Decision
from bot.coach.first_pass import looking_is_free
from bot.coach.short_play import short_steps
from bot.coach.themes import Idea, Theme, follow, ideas_in
from bot.engine.count import counts_draws
from bot.engine.moves import DRAW, Area, Move, Transfer, pile_name
from bot.engine.rules import built_on
from bot.engine.view import View
from bot.search.cards import HIDDEN
from bot.search.lines import line_of, steps_in
from bot.search.position import Position, seen_position
from bot.search.steps import NO_PILE, Step, StepKind
from bot.text.messages import NOTHING, Message, any_of, joined, msg, plural


class Reason(NamedTuple):
    theme: Theme
    words: Message


def why(view: View, line: Sequence[Move]) -> Reason:
    """For a plan to the next card that turns up, or one that wins once every card's place is known."""
    known = seen_position(view)
    steps = tuple(steps_in(known.whole, line))
    if steps and tuple(line) == line_of(known, short_steps(known)):
        return reason_for(known, Decision(Aim.COUNT, steps))
    if known.unseen_stock and line[-1] == DRAW:
        return reason_for(known, Decision(Aim.FIRST_PASS, steps))
    is_one_plan = steps[-1].turns_up and not any(step.turns_up for step in steps[:-1])
    return reason_for(known, Decision(Aim.NEXT_CARD if is_one_plan else Aim.WIN, steps))


def why_it_wins(view: View, line: Sequence[Move]) -> Message:
    """For the start of a win, which ends by playing from the stock or the reserve or by emptying a pile."""
    known = seen_position(view)
    steps = tuple(steps_in(known.whole, line))
    told = {words: None for idea in ideas_in(known, steps) if (words := _idea_in_words(known, idea))}
    *_, last = steps
    card = known.card(last.card)
    if last.from_talon:
        point = msg("The point is to get {card} out of the stock.", card=card)
    elif last.from_reserve:
        point = msg("The point is to find a place for the reserve's {card}.", card=card)
    else:
        point = msg(
            "The point is to empty {pile}, by finding a place for {card}.", pile=pile_name(last.source), card=card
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


def reason_for(known: Position, decision: Decision) -> Reason:
    match decision.aim:
        case Aim.NEXT_CARD:
            return _to_next_card(known, decision.steps)
        case Aim.COUNT:
            return Reason(Theme.COUNT, _for_the_count(known, decision.steps))
        case Aim.FIRST_PASS:
            return _in_first_pass(known, decision.steps)
        case Aim.WIN:
            card = known.card(decision.steps[0].card)
            words = msg("Every card's place is known now, and this line wins. It starts with {card}.", card=card)
        case Aim.KEEP_MOVING:
            card = known.card(decision.steps[-1].card)
            words = msg("There were too many lines to try them all. Playing {card} keeps the game moving.", card=card)
        case Aim.LOST if not known.is_complete and not known.reserve:
            words = msg("I see no way on: no moves can turn up another card.")
        case Aim.LOST if not known.is_complete:
            card = known.card(known.reserve[-1])
            words = msg("I see no way on: no moves can free the reserve's {card}.", card=card)
        case Aim.LOST:
            words = msg("I see no way on: every card's place is known, and no line wins.")
        case Aim.GAVE_UP:
            words = msg("I see no way on, though there were too many lines to try them all.")
    return Reason(Theme.ENDING if known.is_complete else Theme.NEXT_CARD, words)


def _in_first_pass(known: Position, steps: Sequence[Step]) -> Reason:
    if played := next((step for step in steps if step.from_talon), None):
        card = known.card(played.card)
        if known.turnovers is not None:
            return Reason(Theme.COVER, msg("Play {card} while it shows: the next draw will cover it.", card=card))
        words = msg("Play {card} while it shows: the next pass through the stock will skip it.", card=card)
        return Reason(Theme.THREES, words)
    if counts_draws(known.variant):
        return Reason(Theme.COUNT, msg("Nothing here is worth a move, and in this game every move counts. Draw on."))
    if looking_is_free(known) and HIDDEN not in known.reserve:
        words = msg("Look through the stock first. Passes are free, and then you can plan with every card in it.")
    elif looking_is_free(known):
        words = msg("Look through the stock first. Passes are free, and then only the reserve's order is unknown.")
    else:
        words = msg(
            "Draw, and look. A card has left the waste, so this pass turns up cards that the next one will skip."
        )
    return Reason(Theme.LOOK, words)


def _for_the_count(known: Position, steps: Sequence[Step]) -> Message:
    """What pays for the plan's first move that sends no card home."""
    if known.reserve and steps[-1].turns_up:
        return _payoff(known, steps)
    builds = (number for number, step in enumerate(steps) if step.target != NO_PILE)
    if (first := next(builds, None)) is None:
        return msg("No move is wasted: each card goes straight home.")
    card, home = known.card(steps[first].card), [step for step in steps[first:] if step.target == NO_PILE]
    if home:
        other = known.card(home[0].card)
        return msg("Building {card} costs a move, and then {other} goes home.", card=card, other=other)
    card = known.card(steps[-1].card)  # with no card home, the plan ends by building from the waste
    return msg("Building {card} costs a move, but leaves less to draw through on every pass.", card=card)


def _to_next_card(known: Position, steps: Sequence[Step]) -> Reason:
    ideas = ideas_in(known, steps)
    told = [Reason(idea.theme, words) for idea in ideas if (words := _idea_in_words(known, idea))]
    others = [each for each in told if each.theme is not told[0].theme]
    told = [*told[:1], *_detour(known, steps), *_card_left_out(known, steps), *others][:2]
    payoff = _payoff(known, steps)
    if not told:
        rest = msg("Other moves can wait.") if len(steps) == 1 else NOTHING
        return Reason(ideas[0].theme if ideas else Theme.NEXT_CARD, joined([payoff, rest]))
    return Reason(told[0].theme, joined([*(each.words for each in told), payoff]))


def _idea_in_words(known: Position, idea: Idea) -> Message:
    cards = {"card": known.card(idea.card), "other": known.card(idea.other)}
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


def _detour(known: Position, steps: Sequence[Step]) -> list[Reason]:
    """A stock card that the plan would work without."""
    if known.variant.draw == 1:
        return []
    positions = known.along(steps)
    for at, step in enumerate(steps):
        if step.from_talon and (without := follow(positions[at], steps[at + 1 :])):
            card, skipped = known.card(step.card), set(without.talon) - without.in_reach() - {HIDDEN}
            playable = (each.card for each in positions[-1].steps() if each.from_talon)
            if (other := next((each for each in playable if each in skipped), None)) is not None:
                words = msg(
                    "{card} is taken only to shift the threes: it leaves {other} within reach for later.",
                    card=card,
                    other=known.card(other),
                )
                return [Reason(Theme.THREES, words)]
            if step.card in skipped:
                return [
                    Reason(Theme.THREES, msg("{card} is taken now, since later the draws would skip it.", card=card))
                ]
    return []


def _card_left_out(known: Position, steps: Sequence[Step]) -> list[Reason]:
    """A card that could go home now, which the plan leaves for one that is still in the reserve."""
    start, end = known, known.after(*steps)
    if HIDDEN not in start.reserve or start.unseen_stock:
        return []
    for pile, later in zip(start.tableau, end.tableau, strict=True):
        card = pile[-1]
        coming = sorted(built_on(known.variant, known.base, known.card(card)) & set(map(known.card, known.hidden)))
        if card in start.wanted and later[-1] == card and coming:
            words = msg(
                "{card} could go home, but the reserve still holds {other}, which it can take.",
                card=known.card(card),
                other=coming[0],
            )
            return [Reason(Theme.HOLD, words)]
    return []


def _payoff(known: Position, steps: Sequence[Step]) -> Message:
    *lead_up, last = steps
    if not known.reserve:
        facts = {"card": known.card(last.card), "pile": pile_name(last.source)}
        return msg("Moving {card} turns up a card in {pile}.", **facts)
    card, reserve = known.card(last.card), known.card(known.reserve[-1])
    if last.kind is StepKind.RESERVE_HOME:
        return msg("The reserve's {card} goes home.", card=card)
    if last.target == NO_PILE:
        return msg("{card} goes home, and the reserve's {reserve} fills its space.", card=card, reserve=reserve)
    under = known.card(known.after(*lead_up).tableau[last.target][-1])
    if last.kind is StepKind.RESERVE_BUILD:
        return msg("{under} takes the reserve's {card}.", under=under, card=card)
    return msg(
        "{under} takes {card}, and the reserve's {reserve} fills the space.", under=under, card=card, reserve=reserve
    )
