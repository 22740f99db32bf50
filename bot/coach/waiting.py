"""Why a card that could be played should wait. No sentence here says where an unseen card lies."""

from bot.engine.cards import KING, Card
from bot.engine.rules import built_on
from bot.engine.variants import Spaces
from bot.search.cards import HIDDEN
from bot.search.position import Position
from bot.search.steps import Step
from bot.text.messages import NOTHING, Message, any_of, joined, msg, plural


def why_it_waits(known: Position, step: Step, *, draws_instead: bool) -> Message:
    """What the step gives up. If that is nothing that can be named, only advice to draw has anything to say."""
    costs = [*_cost_to_the_stock(known, step), *_cost_to_other_cards(known, step)]
    if not costs and not draws_instead:
        return NOTHING
    if not costs and step.from_talon:
        costs = [msg("Playing it now would not raise the chance.")]
    elif not costs:
        costs = [msg("It can still be played after a draw, when you know more.")]
    return joined([msg("Leave {card} where it is for now.", card=known.card(step.card)), *costs])


def _cost_to_the_stock(known: Position, step: Step) -> list[Message]:
    if not (step.from_talon and known.unseen_stock and known.variant.draw > 1):
        return []
    return [
        plural(
            "Taking it shifts the threes, before you have seen the last {count} card of the stock.",
            "Taking it shifts the threes, before you have seen the last {count} cards of the stock.",
            known.unseen_stock,
        )
    ]


def _cost_to_other_cards(known: Position, step: Step) -> list[Message]:
    card, others = known.card(step.card), _cards_that_need_a_place(known) - {known.card(step.card)}

    def taken_by(top: Card) -> list[Card]:
        return sorted(others & built_on(known.variant, known.base, top))

    if (footing := known.footing(step)) is not None and (rivals := taken_by(under := known.card(footing))):
        return [msg("Playing it covers {under}, which could take {cards} instead.", under=under, cards=any_of(rivals))]
    if step.into_space and has_one_space_for_a_king(known):
        kings = sorted(other for other in others if other.rank == KING)
        return [msg("Playing it fills the only space, which {cards} may need.", cards=any_of(kings))] if kings else []
    may_not_come_again = step.from_talon and known.turnovers is not None
    if step.goes_home and not may_not_come_again and (takers := taken_by(card)):
        return [msg("Kept out, it could still take {cards}.", cards=any_of(takers))]
    return []


def has_one_space_for_a_king(known: Position) -> bool:
    return known.variant.spaces is Spaces.KINGS and known.tableau.count(b"") == 1


def _cards_that_need_a_place(known: Position) -> set[Card]:
    """The unseen cards, the reserve, the stock cards that can come up again, and the cards on face-down cards."""
    talon = known.talon[max(0, known.waste - 1) :] if known.turnovers == 0 else known.talon
    blockers = bytes(pile[0] for pile, under in zip(known.tableau, known.face_down, strict=True) if under)
    return {known.card(card) for card in known.hidden + known.reserve + talon + blockers if card != HIDDEN}
