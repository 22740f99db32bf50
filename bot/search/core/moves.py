"""The one move generator, and the rules that let a search skip some of its steps without losing a win."""

import cython

from bot.search.core.arrays import Bits, Flag, Int, Ints, Long, Longs, nogil, zeros
from bot.search.core.bits import (
    FORCED,
    INTO_SPACE,
    NO_STEP,
    TURNS_UP,
    card_in,
    has,
    holds,
    is_from_talon,
    kind_in,
    new_step,
    only,
    source_in,
    target_in,
    unpacked,
    with_target,
)
from bot.search.core.board import Board
from bot.search.core.constants import (
    BRIDGE,
    DRAW,
    HIDDEN,
    LAST_HOME,
    NO_PILE,
    RESERVE_BUILD,
    RESERVE_HOME,
    SPLIT,
    TAKE_BACK,
    TALON_BUILD,
    TALON_HOME,
    TALON_SPACE,
    TOP_HOME,
    UNCOVER,
    WHOLE_PILE,
)
from bot.search.core.rules import Rules
from bot.search.steps import Step


@cython.final
@cython.cclass
class Moves:
    """Lists a board's steps in `steps`. Of several spaces it uses only the first.

    **Merging twins.** A run on a red Seven can move to the other red Seven if that card is free, and can move back. So
    where runs split anywhere, it doesn't matter which twin a card lies on. A search that merges twins gives all such
    arrangements one key, and splits a run only to send the uncovered card home, or to use a space.

    A pile can be so long that it goes right round the circle, and then the free twin may be that pile's own top card.
    The search first *parks* the top of the pile on another pile, and moves the run there. If nothing can be parked,
    `met_circle` says that finding no win proves nothing.
    """

    board: Board
    rules: Rules
    merge_twins: Flag
    met_circle: Flag
    steps: Longs
    count: Int
    reach: Ints  # the talon places that drawing can bring to the top of the waste, nearest first
    reach_draws: Ints
    _buildable: Bits  # the cards that some pile takes
    _for_space: Bits  # the cards that could go into `_space`
    _space: Int
    _needs_parking: Flag

    def __init__(self, board: Board, merge_twins: Flag) -> None:
        self.board, self.rules = board, board.rules
        self.merge_twins, self.met_circle = merge_twins and self.rules.splits_anywhere, False
        self.steps, self._needs_parking = zeros("q", self.rules.room * (self.rules.piles + 1)), False
        self.reach, self.reach_draws = zeros("i", self.rules.room), zeros("i", self.rules.room)

    def legal_steps(self) -> list[Step]:
        self.list_all()
        return [unpacked(self.steps[index]) for index in range(self.count)]

    def draws_to_reach(self) -> dict[int, int]:
        return {self.reach[index]: self.reach_draws[index] for index in range(self.list_reach())}

    @nogil
    def list_reach(self) -> Int:
        """The one model of drawing. Fills `reach`, and returns its length. It never draws an unseen card."""
        total, waste, draw = self.board.talon_size, self.board.waste, self.rules.draw
        count: Int = 0
        draws: Int = 0
        if waste:
            self.reach[0], self.reach_draws[0], count = waste - 1, 0, 1
        if self.board.stock_is_unseen():
            return count
        size = waste
        while size < total:
            size, draws = min(size + draw, total), draws + 1
            self.reach[count], self.reach_draws[count], count = size - 1, draws, count + 1
        if self.board.turnovers:
            # The next pass turns up new cards until it meets the cards that this pass turned up.
            size, end = draw, total if waste % draw else waste
            while size < end:
                draws += 1
                self.reach[count], self.reach_draws[count], count = size - 1, draws, count + 1
                size += draw
        return count

    @nogil
    def list_all(self) -> Int:
        """Returns how many steps there are."""
        self._survey()
        self._list_home_from_piles()
        self._list_from_reserve()
        self._list_from_talon()
        for pile in range(self.rules.piles):
            self._needs_parking = False
            self._list_runs(pile)
            if self._needs_parking:
                self._list_parking(pile)
        if self.rules.take_backs:
            self._list_take_backs()
        return self.count

    @nogil
    def list_useful(self, last: Long) -> Int:
        """As `list_all`, but less the steps that no win needs. `last` is the step that led here."""
        if self._has_just_uncovered(last):
            return self._force(self._step_home(source_in(last)))
        if self._has_just_built_from_hand(last) or self._has_just_parked(last):
            self.list_all()
            return self._keep_those_that_use(last)
        if self.rules.has_safe_steps and (safe := self._safe_step()) != NO_STEP:
            return self._force(safe)
        return self.list_all()

    @nogil
    def is_midway(self, last: Long) -> Flag:
        """Whether only a few steps may follow this step. The position must then not be remembered as visited."""
        return self._has_just_uncovered(last) or self._has_just_built_from_hand(last) or self._has_just_parked(last)

    @nogil
    def _has_just_uncovered(self, last: Long) -> Flag:
        return self.merge_twins and last != NO_STEP and kind_in(last) == UNCOVER and not has(last, INTO_SPACE)

    @nogil
    def _has_just_parked(self, last: Long) -> Flag:
        return self.merge_twins and last != NO_STEP and kind_in(last) == SPLIT and not has(last, INTO_SPACE)

    @nogil
    def _has_just_built_from_hand(self, last: Long) -> Flag:
        """A card that can always be reached may as well stay in the talon until something is to be built on it."""
        if not self.rules.talon_is_at_hand or last == NO_STEP or self.board.stock_is_unseen():
            return False
        return is_from_talon(last) and target_in(last) != NO_PILE

    @nogil
    def _safe_step(self) -> Long:
        """A step home that can't cost a win, because every card that could come to lie above it is home or fits there.

        A win that keeps the card back can send those cards home instead of building them. Talon cards are safe only
        when drawing one, because otherwise taking a card changes which others the draws reach.
        """
        settled: Bits = 0
        for suit in range(4):
            card = self.board.foundations[suit]
            settled |= only(card) | self.rules.below[card]
        card = self.board.reserve_top()
        if self._is_safe(card, settled):
            return new_step(RESERVE_HOME, card, NO_PILE, 0, NO_PILE, 0) + TURNS_UP
        for pile in range(self.rules.piles):
            if self.board.size[pile] and self._is_safe(self.board.top(pile), settled):
                return self._step_home(pile)
        if self.rules.draw == 1:
            for index in range(self.list_reach()):
                if self.reach_draws[index] and not self.rules.talon_is_at_hand:
                    break  # with limited passes, drawing to a card covers others
                card = self.board.talon_card(self.reach[index])
                if self._is_safe(card, settled):
                    return new_step(TALON_HOME, card, NO_PILE, self.reach[index], NO_PILE, self.reach_draws[index])
        return NO_STEP

    @nogil
    def _is_safe(self, card: Int, settled: Bits) -> Flag:
        return holds(self.board.wanted, card) and self.rules.descendants[card] | settled == settled

    @nogil
    def _force(self, step: Long) -> Int:
        self.steps[0], self.count = step + FORCED, 1
        return 1

    @nogil
    def _keep_those_that_use(self, last: Long) -> Int:
        """Keeps the steps that build on the cards that the last step moved."""
        listed, self.count = self.count, 0
        for index in range(listed):
            step = self.steps[index]
            follows_parking: Flag = source_in(step) == source_in(last) and kind_in(step) != SPLIT
            if target_in(step) == target_in(last) and (is_from_talon(last) or follows_parking):
                self._add(step)
        return self.count

    @nogil
    def _add(self, step: Long) -> None:
        self.steps[self.count] = step
        self.count += 1

    @nogil
    def _survey(self) -> None:
        self.count, self._buildable, self._for_space, self._space = 0, 0, 0, NO_PILE
        for pile in range(self.rules.piles):
            if self.board.size[pile]:
                self._buildable |= self.rules.children[self.board.top(pile)]
            elif self._space == NO_PILE:
                self._space, self._for_space = pile, self.rules.fills_space

    @nogil
    def _add_builds(self, step: Long, may_use_space: Flag) -> None:
        """Adds the step, which has no target yet, once for each pile that takes its card."""
        card = card_in(step)
        if holds(self._buildable, card):
            listed = self.count
            for pile in range(self.rules.piles):
                if pile != source_in(step) and self._takes(pile, card):
                    self._add(with_target(step, pile))
                    if self.merge_twins:
                        break
            self._needs_parking |= self.merge_twins and self.count == listed  # only its own pile takes the card
        if may_use_space and not self.rules.only_talon_fills_spaces and holds(self._for_space, card):
            self._add(with_target(step, self._space) + INTO_SPACE)

    @nogil
    def _takes(self, pile: Int, card: Int) -> Flag:
        return self.board.size[pile] > 0 and holds(self.rules.children[self.board.top(pile)], card)

    @nogil
    def turns_up_under(self, pile: Int) -> Flag:
        """Whether a card turns up when all the face-up cards of this pile have left."""
        return self.board.face_down[pile] > 0 or (self.rules.reserve_fills_spaces and self.board.reserve_size > 0)

    @nogil
    def _step_home(self, pile: Int) -> Long:
        place: Int = self.board.face_up(pile) - 1
        if place:
            return new_step(TOP_HOME, self.board.top(pile), pile, place, NO_PILE, 0)
        return new_step(LAST_HOME, self.board.top(pile), pile, 0, NO_PILE, 0) + TURNS_UP * self.turns_up_under(pile)

    @nogil
    def _list_home_from_piles(self) -> None:
        for pile in range(self.rules.piles):
            if self.board.size[pile] and holds(self.board.wanted, self.board.top(pile)):
                self._add(self._step_home(pile))

    @nogil
    def _list_from_reserve(self) -> None:
        card = self.board.reserve_top()
        if holds(self.board.wanted, card):
            self._add(new_step(RESERVE_HOME, card, NO_PILE, 0, NO_PILE, 0) + TURNS_UP)
        self._add_builds(new_step(RESERVE_BUILD, card, NO_PILE, 0, NO_PILE, 0) + TURNS_UP, True)

    @nogil
    def _list_from_talon(self) -> None:
        playable: Bits = self.board.wanted | self._buildable | self._for_space
        for index in range(self.list_reach()):
            place = self.reach[index]
            card = self.board.talon_card(place)
            if not holds(playable, card):
                continue
            draws = self.reach_draws[index]
            if holds(self.board.wanted, card):
                self._add(new_step(TALON_HOME, card, NO_PILE, place, NO_PILE, draws))
            self._add_builds(new_step(TALON_BUILD, card, NO_PILE, place, NO_PILE, draws), False)
            if holds(self._for_space, card):
                self._add(new_step(TALON_SPACE, card, NO_PILE, place, self._space, draws) + INTO_SPACE)
        if self.board.stock_is_unseen():
            self._add(new_step(DRAW, HIDDEN, NO_PILE, 0, NO_PILE, 1) + TURNS_UP)

    @nogil
    def _list_runs(self, pile: Int) -> None:
        length, movable = self.board.face_up(pile), self._buildable | self._for_space
        if length and holds(movable, card := self.board.card_at(pile, 0)):
            # Moving a whole pile into a space changes nothing, unless it uncovers a face-down card.
            step = new_step(WHOLE_PILE, card, pile, 0, NO_PILE, 0) + TURNS_UP * self.turns_up_under(pile)
            self._add_builds(step, self.board.face_down[pile] > 0)
        if not self.rules.splits_top_card:
            return
        for place in range(1 if self.rules.splits_anywhere else max(1, length - 1), length):
            if not holds(movable, card := self.board.card_at(pile, place)):
                continue
            if holds(self.board.wanted, self.board.card_at(pile, place - 1)):
                self._add_builds(new_step(UNCOVER, card, pile, place, NO_PILE, 0), True)
            elif not self.merge_twins:
                self._add_builds(new_step(SPLIT, card, pile, place, NO_PILE, 0), True)
            elif holds(self._for_space, card) and not self.rules.only_talon_fills_spaces:
                self._add(new_step(SPLIT, card, pile, place, self._space, 0) + INTO_SPACE)

    @nogil
    def _list_parking(self, source: Int) -> None:
        for place in range(self.board.face_up(source) - 1, 0, -1):
            card = self.board.card_at(source, place)
            for pile in range(self.rules.piles):
                if pile != source and self._takes(pile, card):
                    self._add(new_step(SPLIT, card, source, place, pile, 0))
                    return
        # A space serves as well, and the steps that use it are listed anyway.
        if self.rules.only_talon_fills_spaces or not holds(self._for_space, self.board.top(source)):
            self.met_circle = True

    @nogil
    def _list_take_backs(self) -> None:
        listed: Bits = 0
        for index in range(4 * self.rules.decks):
            card: Int = self.board.foundations[index] - 4
            if card >= 0 and holds(self._buildable | self._for_space, card) and not holds(listed, card):
                listed |= only(card)
                kind = BRIDGE if self.rules.children[card] & self._blockers() else TAKE_BACK
                self._add_builds(new_step(kind, card, NO_PILE, 0, NO_PILE, 0), True)

    @nogil
    def _blockers(self) -> Bits:
        """The cards that turn up another card when they move."""
        cards: Bits = only(self.board.reserve_top())
        for pile in range(self.rules.piles):
            if self.turns_up_under(pile):
                cards |= only(self.board.card_at(pile, 0))
        return cards
