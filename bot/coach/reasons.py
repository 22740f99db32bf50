"""Why a plan is played, told in its own cards. A reason starts with the step that would surprise a player most."""

from collections.abc import Sequence

from bot.coach.decision import Aim, Decision
from bot.coach.first_pass import looking_is_free
from bot.coach.short_play import plays_for_the_count, short_steps
from bot.coach.surprises import Reason, ideas_told, pile_to_open, surprises_in
from bot.coach.themes import Theme, ideas_in
from bot.coach.waiting import why_it_waits
from bot.engine.moves import DRAW, Move, pile_name
from bot.engine.view import View
from bot.search.habits import plain_steps
from bot.search.lines import line_of, steps_in
from bot.search.position import Position, seen_position
from bot.search.steps import NO_PILE, Step, StepKind
from bot.text.messages import NOTHING, Message, joined, msg

_LAST_PASS = msg("This plan turns the waste over for the last pass.")


def why(view: View, line: Sequence[Move]) -> Reason:
    """The reason for a plan to the next card that turns up, or for a win once every card's place is known."""
    known = seen_position(view)
    steps = tuple(steps_in(known.whole, line))
    if steps and tuple(line) == line_of(known, short_steps(known)):
        return reason_for(known, Decision(Aim.COUNT, steps))
    if known.unseen_stock and line[-1] == DRAW:
        return reason_for(known, Decision(Aim.FIRST_PASS, steps))
    is_one_plan = steps[-1].turns_up and not any(step.turns_up for step in steps[:-1])
    return reason_for(known, Decision(Aim.NEXT_CARD if is_one_plan else Aim.WIN, steps))


def why_it_wins(view: View, line: Sequence[Move]) -> Message:
    """The reason for the start of a win. It ends with a card from the stock or the reserve, or a pile's first card."""
    known = seen_position(view)
    steps = tuple(steps_in(known.whole, line))
    *lead_up, last = steps
    card, pile = known.card(last.card), pile_name(last.source)
    if last.from_talon:
        point = msg("The point is to get {card} out of the stock.", card=card)
    elif last.from_reserve:
        point = msg("The point is to find a place for the reserve's {card}.", card=card)
    elif known.whole.after(*lead_up).face_down[last.source]:
        point = msg("The point is to turn up a card in {pile}, by finding a place for {card}.", pile=pile, card=card)
    else:
        point = msg("The point is to empty {pile}, by finding a place for {card}.", pile=pile, card=card)
    ideas = dict.fromkeys(reason.words for reason in ideas_told(known, steps))
    return joined([point, *list(ideas)[:2]])


def reason_for(known: Position, decision: Decision) -> Reason:
    theme, words = _reason_by_aim(known, decision)
    starts_last_pass = known.turnovers and known.whole.after(*decision.steps).turnovers == 0
    return Reason(theme, joined([words, _LAST_PASS if starts_last_pass else NOTHING]))


def _reason_by_aim(known: Position, decision: Decision) -> Reason:
    match decision.aim:
        case Aim.NEXT_CARD:
            return _to_next_card(known, decision.steps)
        case Aim.COUNT:
            return Reason(Theme.COUNT, _for_the_count(known, decision.steps))
        case Aim.FIRST_PASS:
            steps = [step for step in decision.steps if step.kind is not StepKind.DRAW]
            return _before_a_draw(known, steps) if steps else _only_a_draw(known)
        case Aim.WIN:
            card = known.card(decision.steps[0].card)
            words = msg("Every card's place is known now, and this line wins. It starts with {card}.", card=card)
        case Aim.KEEP_MOVING:
            card = known.card(decision.steps[-1].card)
            words = msg("There were too many lines to try them all. Playing {card} keeps the game moving.", card=card)
        case Aim.LOST if known.is_complete:
            words = msg("I see no way on: every card's place is known, and no line wins.")
        case Aim.LOST if known.reserve:
            card = known.card(known.reserve[-1])
            words = msg("I see no way on: no moves can free the reserve's {card}.", card=card)
        case Aim.LOST:
            words = msg("I see no way on: no moves can turn up another card.")
        case Aim.GAVE_UP:
            words = msg("I see no way on, though there were too many lines to try them all.")
    return Reason(Theme.ENDING if known.is_complete else Theme.NEXT_CARD, words)


def _before_a_draw(known: Position, steps: Sequence[Step]) -> Reason:
    """The reason for moves that are made on the first pass, before the next draw."""
    if not (taken := next((step for step in steps if step.from_talon), None)):
        return Reason(Theme.LOOK, msg("Play {card}, and then draw.", card=known.card(steps[0].card)))
    card, theme = known.card(taken.card), Theme.COVER
    if known.turnovers is None:
        words = msg("Play {card} while it shows: the next pass through the stock will skip it.", card=card)
        theme = Theme.THREES
    elif known.turnovers:
        words = msg("Play {card} while it shows: the next draw will cover it, and passes are limited.", card=card)
    else:
        words = msg("Play {card} while it shows: the next draw will cover it, and there is no other pass.", card=card)
    return Reason(theme, joined([words, *(idea.words for idea in ideas_told(known, steps)[:1])]))


def _only_a_draw(known: Position) -> Reason:
    """The reason to draw unseen cards, and to play nothing first."""
    if plays_for_the_count(known.variant):
        return Reason(Theme.COUNT, msg("Nothing here is worth a move, and in this game every move counts. Draw on."))
    if known.turnovers is not None:
        tempting = next((step for step in plain_steps(known) if not step.draws), None)
        words = why_it_waits(known, tempting, draws_instead=True) if tempting else msg("No move helps here.")
        return Reason(Theme.LOOK, joined([words, msg("Draw on.")]))
    if not looking_is_free(known):
        words = msg(
            "Draw, and look. A card has left the waste, so this pass turns up cards that the next one will skip."
        )
    elif known.variant.open_reserve or not known.left_to_turn_up:
        words = msg("Look through the stock first. Passes are free, and then every card's place is known.")
    elif known.reserve:
        words = msg("Look through the stock first. Passes are free, and then only the reserve's order is unknown.")
    else:
        words = msg("Look through the stock first. Passes are free, and then you know which cards lie face down.")
    return Reason(Theme.LOOK, words)


def _for_the_count(known: Position, steps: Sequence[Step]) -> Message:
    """What pays for the plan's first move that sends no card home."""
    if steps[-1].turns_up:
        return _payoff(known, steps)
    builds = (number for number, step in enumerate(steps) if step.target != NO_PILE)
    if (first := next(builds, None)) is None:
        return msg("No move is wasted: each card goes straight home.")
    card, home = known.card(steps[first].card), [step for step in steps[first:] if step.target == NO_PILE]
    if home:
        other = known.card(home[0].card)
        return msg("Building {card} costs a move, and then {other} goes home.", card=card, other=other)
    card = known.card(steps[-1].card)  # With no card home, the plan ends by building from the waste.
    return msg("Building {card} costs a move, but leaves less to draw through on every pass.", card=card)


def _to_next_card(known: Position, steps: Sequence[Step]) -> Reason:
    payoff, order = _payoff(known, steps), pile_to_open(known, steps)
    if surprises := surprises_in(known, steps):
        return Reason(surprises[0].theme, joined([*(each.words for each in surprises), payoff, order]))
    spends_draws = known.turnovers is not None and steps[0].draws
    rest = msg("Other moves can wait.") if len(steps) == 1 and not spends_draws else NOTHING
    theme = next((idea.theme for idea in ideas_in(known, steps)), Theme.NEXT_CARD)
    return Reason(theme, joined([payoff, order or rest]))


def _payoff(known: Position, steps: Sequence[Step]) -> Message:
    """The plan's last step, which plays a card of the reserve or uncovers a face-down card."""
    *lead_up, last = steps
    before = known.after(*lead_up)
    card, footing = known.card(last.card), before.footing(last)
    under = None if footing is None else known.card(footing)
    if last.from_reserve:
        if last.into_space:
            return msg("The reserve's {card} goes into the space at {pile}.", card=card, pile=pile_name(last.target))
        if under:
            return msg("{under} takes the reserve's {card}.", under=under, card=card)
        return msg("The reserve's {card} goes home.", card=card)
    if before.face_down[last.source]:
        facts = {"card": card, "pile": pile_name(last.source)}
        if last.into_space:
            return msg("{card} moves to a space, which turns up a card in {pile}.", **facts)
        if under:
            return msg("{under} takes {card}, which turns up a card in {pile}.", under=under, **facts)
        return msg("{card} goes home, which turns up a card in {pile}.", **facts)
    facts = {"card": card, "reserve": known.card(known.reserve[-1])}
    if under:
        return msg("{under} takes {card}, and the reserve's {reserve} fills the space.", under=under, **facts)
    return msg("{card} goes home, and the reserve's {reserve} fills its space.", **facts)
