"""The moves of a search. A step is one move of cards together with the draws that lead up to it.

A draw changes nothing but the top of the waste, so any line can put off its draws until it next plays from the waste.
"""

from functools import cache
from typing import TypeAlias

from bot.engine.variants import Runs, Spaces, Variant
from bot.solver.building import carried, fitting
from bot.solver.position import ALONE, DECK, Position, within_reach

# The kinds of step. Plain numbers, because they index tables in the innermost loops.
KINDS = range(12)
(
    RESERVE_HOME,
    RESERVE_BUILD,
    TALON_HOME,
    TALON_BUILD,
    TALON_SPACE,
    TOP_HOME,
    LAST_HOME,  # a pile's only card
    WHOLE_PILE,
    UNCOVER,  # part of a pile, off a card that can go home
    SPLIT,  # any other part of a pile
    BRIDGE,  # a card back from a foundation, which the reserve's top or a whole pile can be built on
    TAKE_BACK,  # any other card back from a foundation
) = KINDS

NO_PILE = -1

# A plain tuple, because a search makes millions. INDEX is the card's place in its SOURCE pile, or in the talon.
Step = tuple[int, int, int, int, int, int]
KIND, CARD, SOURCE, INDEX, TARGET, DRAWS = range(6)
Trail: TypeAlias = "tuple[Step, Trail] | None"  # the last step first; lines that start alike share their start


def unwound(trail: Trail) -> list[Step]:
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[::-1]


class Mover:
    """Lists the steps that a variant's rules allow."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.has_safe_steps = variant.decks == 1 and not variant.builds_on_base and not variant.take_backs
        self._built_on = fitting(variant)

    def steps(self, position: Position, shuffles: bool = True) -> list[Step]:
        """Every step, using only the first of several spaces. Without `shuffles`, no SPLIT or TAKE_BACK."""
        tableau, reserve, talon, waste, wanted = position
        variant = self.variant
        steps: list[Step] = []
        add = steps.append

        takers: dict[int, tuple[int, ...]] = {}  # the piles that each card could be built on
        space = NO_PILE
        for source, pile in enumerate(tableau):
            if pile:
                top = pile[-1]
                for card in self._built_on[top]:
                    takers[card] = (*takers[card], source) if card in takers else (source,)
                if top in wanted:
                    add((TOP_HOME if len(pile) > 1 else LAST_HOME, top, source, len(pile) - 1, NO_PILE, 0))
            elif space == NO_PILE:
                space = source

        if reserve:
            card = reserve[-1]
            if card in wanted:
                add((RESERVE_HOME, card, NO_PILE, 0, NO_PILE, 0))
            for target in takers.get(card, ()):
                add((RESERVE_BUILD, card, NO_PILE, 0, target, 0))

        for index, draws in within_reach(len(talon), waste, variant.draw):
            card = talon[index]
            if card in wanted:
                add((TALON_HOME, card, NO_PILE, index, NO_PILE, draws))
            if card in takers:
                for target in takers[card]:
                    add((TALON_BUILD, card, NO_PILE, index, target, draws))
            if space != NO_PILE:
                add((TALON_SPACE, card, NO_PILE, index, space, draws))

        open_space = () if space == NO_PILE or variant.spaces is Spaces.WASTE_ONLY else (space,)
        for source, pile in enumerate(tableau):
            if pile and pile[0] in takers:
                for target in takers[pile[0]]:
                    if target != source:
                        add((WHOLE_PILE, pile[0], source, 0, target, 0))
            if variant.runs is Runs.ANY:
                for index in range(1, len(pile)):
                    card = pile[index]
                    if open_space or card in takers:
                        kind = UNCOVER if pile[index - 1] in wanted else SPLIT
                        if shuffles or kind == UNCOVER:
                            for target in takers.get(card, ()) + open_space:
                                if target != source:
                                    add((kind, card, source, index, target, 0))

        if variant.take_backs:
            for next_card in dict.fromkeys(wanted):
                card = next_card - 4
                if card in takers or (open_space and card >= 0):
                    kind = BRIDGE if self._bridges(card, tableau, reserve) else TAKE_BACK
                    if shuffles or kind == BRIDGE:
                        for target in takers.get(card, ()) + open_space:
                            add((kind, card, NO_PILE, 0, target, 0))
        return steps

    def safe_step(self, position: Position) -> Step | None:
        """A move home from the reserve or the tableau that cannot cost a win. Only if `has_safe_steps`.

        Whatever could come to lie above the card is home or fits there. A win that keeps the card back can send those
        cards home instead of building them. That needs a bottom rank that takes nothing, no second copy of the card,
        and cards that stay home. Talon cards are never safe: taking one out changes which others the draws reach.
        """
        tableau, reserve, _, _, wanted = position
        safe = _safe_cards(self.variant, wanted)
        if reserve and reserve[-1] in safe:
            return RESERVE_HOME, reserve[-1], NO_PILE, 0, NO_PILE, 0
        for source, pile in enumerate(tableau):
            if pile and pile[-1] in safe:
                return TOP_HOME if len(pile) > 1 else LAST_HOME, pile[-1], source, len(pile) - 1, NO_PILE, 0
        return None

    def _bridges(self, card: int, tableau: tuple[bytes, ...], reserve: bytes) -> bool:
        if not reserve:
            return False
        cards = self._built_on[card]
        return reserve[-1] in cards or any(pile[0] in cards for pile in tableau)


@cache
def _safe_cards(variant: Variant, wanted: bytes) -> bytes:
    settled = {card for first in wanted for card in range(first % 4, first + 1, 4)}  # home, or wanted there
    return bytes(card for card in wanted if card < DECK and carried(variant)[card] <= settled)


def after(position: Position, step: Step) -> Position:
    tableau, reserve, talon, waste, wanted = position
    kind, card, source, index, target, _ = step
    piles = list(tableau)
    cards = ALONE[card]
    if source != NO_PILE:
        pile = piles[source]
        cards = pile[index:]
        if index:
            piles[source] = pile[:index]
        else:
            piles[source], reserve = reserve[-1:], reserve[:-1]
    elif kind <= RESERVE_BUILD:
        reserve = reserve[:-1]
    elif kind <= TALON_SPACE:
        talon, waste = talon[:index] + talon[index + 1 :], index
    else:
        wanted = wanted.replace(ALONE[card + 4], cards, 1)

    if target == NO_PILE:
        wanted = wanted.replace(cards, ALONE[card + 4], 1)
    else:
        piles[target] += cards
    return tuple(piles), reserve, talon, waste, wanted
