"""The ideas that make a line work. They are the kinds of the coach's reasons, and the themes of puzzles."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from bot.coach.knowledge import Knowledge, from_talon, knowledge_of
from bot.coach.plans import turns_up
from bot.engine.moves import Move
from bot.engine.view import View
from bot.solver.lines import steps_in
from bot.solver.position import TABLEAU, WANTED, Position, reach_mask
from bot.solver.steps import BRIDGE, CARD, INDEX, KIND, NO_PILE, SOURCE, TARGET, Mover, Step, after


class Theme(StrEnum):
    """The most surprising first. Saved reviews and puzzles hold these words."""

    TAKE_BACK = "take-back"  # a card comes back from a foundation
    THREES = "threes"  # taking one stock card changes which others the draws reach
    SPLIT = "split"  # part of a run moves
    HOLD = "hold"  # a card that could go home stays out, to be built on
    TWIN = "twin"  # of two cards or places that fit alike, only one works
    SPACE = "space"  # a pile is emptied
    # No line has these by itself.
    COVER = "cover"  # a card that is needed gets buried
    NEXT_CARD = "next-card"  # the reserve's cards are more likely to have a place
    LOOK = "look"  # the stock is looked through first
    COUNT = "count"  # the win isn't in doubt, and moves are saved
    ENDING = "ending"  # every card's place is known


class Idea(NamedTuple):
    theme: Theme
    card: int  # the one that is taken back, taken, split off, held, chosen or moved away
    other: int  # the one that this serves, uncovers or is chosen over; the same card if there is none


def themes_of(view: View, line: Sequence[Move]) -> tuple[Theme, ...]:
    """For a legal line on a table whose stock is seen, as far as the first card that can't be known."""
    knowledge = knowledge_of(view)
    steps = list(steps_in(Mover(view.variant), knowledge.whole, view.base, line))
    if not knowledge.is_complete:
        del steps[next((number for number, step in enumerate(steps, 1) if turns_up(step)), len(steps)) :]
    return tuple(dict.fromkeys(idea.theme for idea in ideas_in(knowledge, steps)))


def ideas_in(knowledge: Knowledge, steps: Sequence[Step]) -> list[Idea]:
    """The most surprising first."""
    mover, positions = Mover(knowledge.variant), list(accumulate(steps, after, initial=knowledge.whole))
    ideas = [idea for at in range(len(steps)) for idea in _ideas_at(mover, steps, positions, at)]
    return sorted(ideas, key=lambda idea: list(Theme).index(idea.theme))


def footing(position: Position, step: Step) -> int | None:
    """The tableau card that a step builds on."""
    pile = b"" if step[TARGET] == NO_PILE else position[TABLEAU][step[TARGET]]
    return pile[-1] if pile else None


def _ideas_at(mover: Mover, steps: Sequence[Step], positions: Sequence[Position], at: int) -> Iterator[Idea]:
    step, position = steps[at], positions[at]
    card, under = step[CARD], footing(position, step)
    later = list(zip(positions[at + 1 :], steps[at + 1 :], strict=False))
    if step[KIND] >= BRIDGE:
        yield Idea(Theme.TAKE_BACK, card, next((then[CARD] for now, then in later if footing(now, then) == card), card))
    elif step[SOURCE] != NO_PILE and not step[INDEX]:
        yield Idea(Theme.SPACE, card, card)
    elif step[SOURCE] != NO_PILE and step[TARGET] != NO_PILE:
        yield Idea(Theme.SPLIT, card, position[TABLEAU][step[SOURCE]][step[INDEX] - 1])
    if from_talon(step) and (opener := _opener(mover, steps[: at + 1], positions)) is not None:
        yield Idea(Theme.THREES, opener, card)
    came_back = any(earlier[KIND] >= BRIDGE and earlier[CARD] == under for earlier in steps[:at])
    if under is not None and under in position[WANTED] and not came_back:
        yield Idea(Theme.HOLD, under, card)
    if under is not None and later:
        yield from _twins_that_fail(mover, position, step, later)


def _opener(mover: Mover, steps: Sequence[Step], positions: Sequence[Position]) -> int | None:
    """The earlier talon card without whose taking the last step's card could not be drawn."""
    index = steps[-1][INDEX]
    for step, (_, _, talon, waste, _) in reversed(list(zip(steps[:-1], positions, strict=False))):
        if from_talon(step):
            index += step[INDEX] <= index
            if not reach_mask(len(talon), waste, mover.variant.draw) >> index & 1:
                return step[CARD]
    return None


def _twins_that_fail(
    mover: Mover, position: Position, step: Step, later: Sequence[tuple[Position, Step]]
) -> Iterator[Idea]:
    """The same card on another pile, or another card from the stock on the same pile, after which the rest fails."""
    card, under = step[CARD], footing(position, step)
    for rival in mover.steps(position):
        place = footing(position, rival)
        if place is None or under is None:
            continue
        if rival[:TARGET] == step[:TARGET] and place != under:
            chosen, spurned = under, place
        elif rival[TARGET] == step[TARGET] and rival[CARD] != card and from_talon(rival) and from_talon(step):
            chosen, spurned = card, rival[CARD]
        else:
            continue
        if not follow(mover, after(position, rival), [then for _, then in later]):
            yield Idea(Theme.TWIN, chosen, spurned)
            return


def follow(mover: Mover, position: Position, steps: Sequence[Step]) -> Position | None:
    """Where the same cards' same kinds of move lead, onto whichever piles take them. None if one can't be made."""
    for step in steps:
        alike = [each for each in mover.steps(position) if each[:SOURCE] == step[:SOURCE]]
        if not alike:
            return None
        position = after(position, min(alike, key=lambda each: each[SOURCE:] != step[SOURCE:]))
    return position
