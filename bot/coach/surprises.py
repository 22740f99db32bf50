"""What a player might not expect in a plan: the steps that it takes, and the moves that it leaves."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from bot.coach.themes import Idea, Theme, follow, ideas_in
from bot.coach.waiting import has_one_space_for_a_king
from bot.engine.cards import KING
from bot.engine.moves import pile_name
from bot.engine.rules import built_on
from bot.search.cards import HIDDEN
from bot.search.position import Position
from bot.search.steps import NO_PILE, Step, StepKind
from bot.text.messages import NOTHING, Message, msg, plural

_MOST_TOLD = 2


class Reason(NamedTuple):
    theme: Theme
    words: Message


def surprises_in(known: Position, steps: Sequence[Step]) -> list[Reason]:
    """The few that are most worth telling, for a plan to the next card that turns up."""
    ideas = ideas_told(known, steps)
    finders = (_king_chosen, _card_taken_on_the_way, _space_kept, _card_kept_out)
    found = chain.from_iterable(islice(find(known, steps), 1) for find in finders)
    other_ideas = (idea for idea in ideas if idea.theme is not ideas[0].theme)
    return list(islice(chain(ideas[:1], found, other_ideas), _MOST_TOLD))


def ideas_told(known: Position, steps: Sequence[Step]) -> list[Reason]:
    """The line's ideas that have words, the most surprising first."""
    return [Reason(idea.theme, words) for idea in ideas_in(known, steps) if (words := _in_words(known, idea))]


def pile_to_open(known: Position, steps: Sequence[Step]) -> Message:
    """Why the plan's last step turns up a card in its pile, when a card could be turned up in another pile instead."""
    *lead_up, last = steps
    before = known.after(*lead_up)
    hides = [len(cards) for cards in before.face_down]
    opened = {step.source for step in before.steps() if step.turns_up and step.source != NO_PILE and hides[step.source]}
    if last.source not in opened or len(opened) == 1:
        return NOTHING
    other = max(sorted(opened - {last.source}), key=hides.__getitem__)
    piles = {"pile": pile_name(last.source), "other": pile_name(other)}
    if hides[last.source] > hides[other]:
        return plural(
            "Open {pile} before {other}: it has {count} card face down, against {fewer}.",
            "Open {pile} before {other}: it has {count} cards face down, against {fewer}.",
            hides[last.source],
            fewer=hides[other],
            **piles,
        )
    if hides[last.source] == 1 < hides[other]:
        return msg("Open {pile} before {other}: with only one card face down, it is nearer to being a space.", **piles)
    return NOTHING


def _in_words(known: Position, idea: Idea) -> Message:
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
        case Theme.SPACE if idea.card != idea.other:
            return msg("Playing {card} makes a space for {other}.", **cards)
    return NOTHING


def _card_taken_on_the_way(known: Position, steps: Sequence[Step]) -> Iterator[Reason]:
    """A stock card that the plan would work without."""
    positions = known.along(steps)
    for at, step in enumerate(steps):
        if not step.from_talon or not (without := follow(positions[at], steps[at + 1 :])):
            continue
        card, skipped = known.card(step.card), set(without.talon) - without.in_reach() - {HIDDEN}
        playable = [each.card for each in positions[-1].steps() if each.from_talon and each.card in skipped]
        if known.turnovers is not None:
            yield Reason(Theme.COVER, msg("{card} is taken on the way, since passes are limited.", card=card))
        elif playable:
            words = msg(
                "{card} is taken only to shift the threes: it leaves {other} within reach for later.",
                card=card,
                other=known.card(playable[0]),
            )
            yield Reason(Theme.THREES, words)
        elif step.card in skipped:
            yield Reason(Theme.THREES, msg("{card} is taken now, since later the draws would skip it.", card=card))


def _king_chosen(known: Position, steps: Sequence[Step]) -> Iterator[Reason]:
    """The only space goes to a King that takes the plan's Queen, when a King of the other colour could have had it."""
    positions = known.along(steps)
    for at, (position, step) in enumerate(zip(positions, steps, strict=False)):
        if not step.into_space or not has_one_space_for_a_king(position):
            continue
        later = zip(positions[at + 1 :], steps[at + 1 :], strict=False)
        queens = [known.card(then.card) for now, then in later if now.footing(then) == step.card]
        for king in (known.card(rival.card) for rival in position.steps() if rival.into_space):
            if queens and queens[0] not in built_on(known.variant, known.base, king):
                facts = {"card": known.card(step.card), "other": king, "queen": queens[0]}
                yield Reason(Theme.SPACE, msg("The space goes to {card}, since {other} can't take {queen}.", **facts))


def _space_kept(known: Position, steps: Sequence[Step]) -> Iterator[Reason]:
    """The plan leaves the only space empty, though a King in the stock could fill it."""
    end = known.after(*steps)
    if known.unseen_stock or not (has_one_space_for_a_king(known) and has_one_space_for_a_king(end)):
        return
    to_come = [card for card in map(known.card, known.hidden) if card.rank == KING]
    for step in known.steps():
        if to_come and step.kind is StepKind.TALON_SPACE and step.card in end.talon:
            words = msg(
                "Keep the space for now: {card} could fill it, but {other} is still face down and may need it.",
                card=known.card(step.card),
                other=to_come[0],
            )
            yield Reason(Theme.SPACE, words)


def _card_kept_out(known: Position, steps: Sequence[Step]) -> Iterator[Reason]:
    """A card that could go home now, and that the plan leaves out for a card that is still face down."""
    if known.unseen_stock:  # Until the stock is seen, nobody can tell which cards lie face down.
        return
    face_down = set(map(known.card, known.hidden))
    for pile, later in zip(known.tableau, known.after(*steps).tableau, strict=True):
        if not pile or pile[-1] not in known.wanted or later[-1:] != pile[-1:]:
            continue
        card = known.card(pile[-1])
        for other in sorted(face_down & built_on(known.variant, known.base, card)):
            facts = {"card": card, "other": other}
            if known.reserve:
                words = msg("{card} could go home, but the reserve still holds {other}, which it can take.", **facts)
            else:
                words = msg("Don't send {card} home yet: {other} is still face down, and may need it.", **facts)
            yield Reason(Theme.HOLD, words)
