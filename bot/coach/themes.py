"""The ideas that make a line work. They are the kinds of the coach's reasons, and the themes of puzzles."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.engine.moves import Move
from bot.engine.view import View
from bot.search.lines import steps_in
from bot.search.position import Position, seen_position
from bot.search.steps import NO_PILE, Step


class Theme(StrEnum):
    """They are listed with the most surprising first. Saved reviews and puzzles hold these words."""

    TAKE_BACK = "take-back"  # a card comes back from a foundation
    THREES = "threes"  # taking one stock card changes which others the draws reach
    SPLIT = "split"  # part of a run moves
    HOLD = "hold"  # a card that could go home stays out, to be built on
    TWIN = "twin"  # of two cards or places that fit alike, only one works
    SPACE = "space"  # a pile is emptied
    # The rest are themes of reasons only. `themes_of` never finds them in a line.
    COVER = "cover"  # a card that is needed gets buried
    NEXT_CARD = "next-card"  # the face-down cards are more likely to have a place
    LOOK = "look"  # the stock is looked through first
    COUNT = "count"  # the win isn't in doubt, and moves are saved
    ENDING = "ending"  # every card's place is known


class Idea(NamedTuple):
    theme: Theme
    card: int  # the card that is taken back, taken, split off, held, chosen or moved away
    other: int  # the card that it serves, uncovers or is chosen over. With no such card, it is `card` again.


def themes_of(view: View, line: Sequence[Move]) -> tuple[Theme, ...]:
    """The themes of a legal line on a table whose stock is seen, as far as the first card that can't be known."""
    known = seen_position(view)
    steps = list(steps_in(known.whole, line))
    if not known.is_complete:
        del steps[next((number for number, step in enumerate(steps, 1) if step.turns_up), len(steps)) :]
    return tuple(dict.fromkeys(idea.theme for idea in ideas_in(known, steps)))


def ideas_in(known: Position, steps: Sequence[Step]) -> list[Idea]:
    """Every idea in these steps, the most surprising first."""
    positions = (known.whole if known.is_complete else known).along(steps)
    ideas = [idea for at in range(len(steps)) for idea in _ideas_at(steps, positions, at)]
    return sorted(ideas, key=lambda idea: list(Theme).index(idea.theme))


def _ideas_at(steps: Sequence[Step], positions: Sequence[Position], at: int) -> Iterator[Idea]:
    step, position = steps[at], positions[at]
    card, under = step.card, position.footing(step)
    later = list(zip(positions[at + 1 :], steps[at + 1 :], strict=False))
    if step.from_home:
        yield Idea(Theme.TAKE_BACK, card, next((then.card for now, then in later if now.footing(then) == card), card))
    elif step.source != NO_PILE and not step.place:
        fillers = (then.card for _, then in later if then.into_space and then.target == step.source)
        yield from [] if position.face_down[step.source] else [Idea(Theme.SPACE, card, next(fillers, card))]
    elif step.source != NO_PILE and step.target != NO_PILE:
        yield Idea(Theme.SPLIT, card, position.tableau[step.source][step.place - 1])
    if step.from_talon and (opener := _opener(steps[: at + 1], positions)) is not None:
        yield Idea(Theme.THREES, opener, card)
    came_back = any(earlier.from_home and earlier.card == under for earlier in steps[:at])
    if under is not None and under in position.wanted and not came_back:
        yield Idea(Theme.HOLD, under, card)
    if under is not None and later:
        yield from _twins_that_fail(position, step, later)


def _opener(steps: Sequence[Step], positions: Sequence[Position]) -> int | None:
    """The earlier talon card without whose taking the last step's card could not be drawn."""
    place = steps[-1].place
    for step, position in reversed(list(zip(steps[:-1], positions, strict=False))):
        if step.from_talon and position.variant.draw > 1:
            place += step.place <= place
            if place not in position.whole.draws_to_reach():
                return step.card
    return None


def _twins_that_fail(position: Position, step: Step, later: Sequence[tuple[Position, Step]]) -> Iterator[Idea]:
    """The same card on another pile, or another card from the stock on the same pile, after which the rest fails."""
    card, under = step.card, position.footing(step)
    for rival in position.steps():
        place = position.footing(rival)
        if place is None or under is None:
            continue
        if rival._replace(target=step.target) == step and place != under:
            chosen, spurned = under, place
        elif rival.target == step.target and rival.card != card and rival.from_talon and step.from_talon:
            chosen, spurned = card, rival.card
        else:
            continue
        if not follow(position.after(rival), [then for _, then in later]):
            yield Idea(Theme.TWIN, chosen, spurned)
            return


def follow(position: Position, steps: Sequence[Step]) -> Position | None:
    """Where the same cards' same kinds of move lead, onto whichever piles take them. None if one can't be made."""
    for step in steps:
        alike = [each for each in position.steps() if (each.kind, each.card) == (step.kind, step.card)]
        if not alike:
            return None
        position = position.after(min(alike, key=lambda each: each != step))
    return position
