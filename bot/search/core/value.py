"""How good a position looks at a glance: the chance of a win, from weights that were fitted by self-play.

A position has a few hundred *features*, such as "a hidden card could be built now" or "a pile of three cards lies on
two face-down cards". Each feature has a weight, and the sum of the weights is the log odds of a win.
"""

import cython

from bot.search.core.arrays import Flag, Float, Floats, Int, Ints, nogil, zeros
from bot.search.core.bits import holds
from bot.search.core.board import Board
from bot.search.core.constants import DECK, HIDDEN, NUMBERS, UNLIMITED
from bot.search.core.moves import Moves
from bot.search.core.rules import Rules

# Where a card lies, from the least useful spot to the most. With several decks, a card's best copy counts.
AT_HOME = cython.declare(cython.int, 0)
ON_FOUNDATION = cython.declare(cython.int, 1)  # on top
FACE_DOWN = cython.declare(cython.int, 2)
OUT_OF_REACH = cython.declare(cython.int, 3)  # in the talon
UNDER_REACH = cython.declare(cython.int, 4)  # next under a talon card that the draws reach
COVERED_BOTTOM = cython.declare(cython.int, 5)  # the lowest face-up card of a pile
COVERED = cython.declare(cython.int, 6)
IN_REACH = cython.declare(cython.int, 7)
IN_REACH_FOR_NOW = cython.declare(cython.int, 8)  # in this pass, and perhaps not in the next
ON_RESERVE = cython.declare(cython.int, 9)
ALONE = cython.declare(cython.int, 10)  # a pile's only face-up card
ON_TOP = cython.declare(cython.int, 11)
SPOTS = cython.declare(cython.int, 12)

FAR = cython.declare(cython.int, 6)  # the largest distance from a place on the tableau, or from home
STAGES = cython.declare(cython.int, 4)
HEIGHTS = cython.declare(cython.int, 13)

# For each spot, roughly how many steps it takes to have the use of a card that lies there.
_EFFORT = (6, 1, 4, 3, 2, 3, 3, 1, 1, 1, 1, 1)


@cython.final
@cython.cclass
class Value:
    board: Board
    rules: Rules
    weights: Floats
    features: Ints  # of the last position that was valued, as indexes of `weights`
    count: Int
    _moves: Moves
    _offset: Int
    _effort: Ints
    _spot: Ints
    _to_build: Ints  # for each first twin, its distance from a place on the tableau
    _best_parent: Ints  # and the spots of its two best parents
    _next_parent: Ints
    _spaces: Int
    _talon_plays: Int

    def __init__(self, board: Board, weights: Floats) -> None:
        self.board, self.rules, self.weights, self._moves = board, board.rules, weights, Moves(board, False)
        self.features, self._effort = zeros("i", 8 * NUMBERS), zeros("i", SPOTS)
        self._spot, self._to_build = zeros("i", NUMBERS), zeros("i", NUMBERS)
        self._best_parent, self._next_parent = zeros("i", NUMBERS), zeros("i", NUMBERS)
        for spot in range(SPOTS):
            self._effort[spot] = _EFFORT[spot]
        self._effort[ON_FOUNDATION] = 1 if self.rules.take_backs else FAR

    def weights_needed(self) -> Int:
        self.list_features()
        return self._offset

    @nogil
    def log_odds(self) -> Float:
        self.list_features()
        total: Float = 0
        for index in range(self.count):
            total += self.weights[self.features[index]]
        return total

    @nogil
    def list_features(self) -> None:
        left, stage = self.board.left_to_turn_up(), self._stage()
        self._find_spots()
        self._find_distances()
        self.count = 0
        for suit in range(4):
            self._add_suit(suit, stage)
        start = self._offset
        for pile in range(self.rules.piles):
            self._offset = start
            self._add_pile(pile, stage)
        talon, waste = self.board.talon_size // self.rules.decks, self.board.waste // self.rules.decks
        self._add(min(left, 23) * 16 + min(talon // 3, 15), 24 * 16)
        self._add((min(self._talon_plays, 7) * STAGES + stage) * 3 + self.board.talon_size % 3, 8 * STAGES * 3)
        self._add(min(self._spaces, 3) * STAGES + stage, 4 * STAGES)
        if self.board.turnovers == UNLIMITED:
            waste = 0
        passes = min(self.board.turnovers + 1, 3)
        self._add((passes * 16 + min(waste // 3, 15)) * 16 + min((talon - waste) // 3, 15), 4 * 16 * 16)
        self._add((passes * 16 + min(left // 2, 15)) * 16 + min((talon - waste) // 3, 15), 4 * 16 * 16)
        self._add_talon_copies(passes)

    @nogil
    def _add_talon_copies(self, passes: Int) -> None:
        """The other features know only each card's best copy, and with limited passes every copy must be got out."""
        start, choices = self._offset, 4 * 2 * (HEIGHTS + 1)
        for place in range(self.board.talon_size if self.rules.decks > 1 and passes else 0):
            height, self._offset = min(self.board.talon_card(place) // 4, HEIGHTS), start
            self._add((passes * 2 + (place < self.board.waste)) * (HEIGHTS + 1) + height, choices)
        self._offset = start + choices

    @nogil
    def _add(self, feature: Int, choices: Int) -> None:
        """Each call in a row of calls has its own `choices` weights, and picks one of them."""
        self.features[self.count] = self._offset + feature
        self.count += 1
        self._offset += choices

    @nogil
    def _stage(self) -> Int:
        """How late it is in the game. With limited passes, that goes by the draws that are left."""
        if self.board.turnovers == UNLIMITED:
            left = self.board.left_to_turn_up()
            return 0 if left < 4 else 1 if left < 8 else 2 if left < 13 else 3
        stock = self.board.talon_size - self.board.waste
        return 3 if self.board.turnovers else 0 if stock < 5 else 1 if stock < 15 else 2

    @nogil
    def _note(self, card: Int, spot: Int) -> None:
        self._spot[card] = max(self._spot[card], spot)

    @nogil
    def _find_spots(self) -> None:
        for card in range(DECK):
            self._spot[card] = AT_HOME
        for index in range(4 * self.rules.decks):
            wanted = self.board.foundations[index]
            if wanted >= 4:
                self._note(wanted - 4, ON_FOUNDATION)
            for card in range(wanted, DECK, 4):
                self._spot[card] = FACE_DOWN
        self._note(self.board.reserve_top(), ON_RESERVE)
        self._spaces = 0
        for pile in range(self.rules.piles):
            length = self.board.face_up(pile)
            self._spaces += not length
            for place in range(length - 1):
                self._note(self.board.card_at(pile, place), COVERED if place else COVERED_BOTTOM)
            if length:
                self._note(self.board.top(pile), ON_TOP if length > 1 else ALONE)
        self._find_talon_spots()

    @nogil
    def _find_talon_spots(self) -> None:
        unseen: Flag = self.board.stock_is_unseen()
        for place in range(self.board.talon_size):
            self._note(self.board.talon_card(place), IN_REACH if unseen and self.board.turnovers else OUT_OF_REACH)
        is_off_beat: Flag = self.board.turnovers != UNLIMITED or self.board.waste % self.rules.draw != 0
        for index in range(self._moves.list_reach()):
            place = self._moves.reach[index]
            is_ahead: Flag = place + 1 == self.board.waste + self._moves.reach_draws[index] * self.rules.draw
            self._note(self.board.talon_card(place), IN_REACH_FOR_NOW if is_off_beat and is_ahead else IN_REACH)
            if place:
                self._note(self.board.talon_card(place - 1), UNDER_REACH)

    @nogil
    def _find_distances(self) -> None:
        """A card's distance from a place is 0 if a pile takes it. Otherwise a parent must get a place first."""
        for card in range(NUMBERS):
            self._to_build[card] = 0 if self._spaces and holds(self.rules.fills_space, card) else FAR
            self._best_parent[card], self._next_parent[card] = AT_HOME, AT_HOME
        # From the highest card down, with a head start on the lowest cards, since building can go round the corner.
        for card in range(11, -1, -1):
            self._offer_place(card)
        self._talon_plays = 0
        for card in range(DECK - 1, -1, -1):
            self._offer_place(card)
            spot, child = self._spot[card], self.rules.first_child[card]
            self._next_parent[child] = max(self._next_parent[child], min(self._best_parent[child], spot))
            self._best_parent[child] = max(self._best_parent[child], spot)

    @nogil
    def _offer_place(self, card: Int) -> None:
        spot, child = self._spot[card], self.rules.first_child[card]
        distance: Int = self._to_build[self.rules.first_twin[card]] + self._effort[spot]
        if spot >= ALONE:
            distance = 0
        elif COVERED_BOTTOM <= spot <= COVERED:
            distance = self._effort[spot]
        self._to_build[child] = min(self._to_build[child], distance)

    @nogil
    def _add_suit(self, suit: Int, stage: Int) -> None:
        to_home: Int = 0
        below: Int = AT_HOME
        for card in range(suit, DECK, 4):
            spot = self._spot[card]
            to_home = 0 if holds(self.board.wanted, card) else min(FAR, to_home + min(3, self._effort[below]))
            if spot > ON_FOUNDATION or card >= DECK - 4:
                self._add_card(card, spot, stage, to_home, below)
            below = spot

    @nogil
    def _add_card(self, card: Int, spot: Int, stage: Int, to_home: Int, below: Int) -> None:
        first = self.rules.first_twin[card]
        to_build, twin = self._to_build[first], self._spot[card ^ 2]
        self._talon_plays += IN_REACH <= spot <= IN_REACH_FOR_NOW and not (to_build and to_home)
        self._offset, distances = 0, FAR + 1
        self._add(
            ((spot * STAGES + stage) * distances + to_build) * distances + to_home,
            SPOTS * STAGES * distances * distances,
        )
        self._add((spot * STAGES + stage) * HEIGHTS + card // 4, SPOTS * STAGES * HEIGHTS)
        self._add((spot * SPOTS + twin) * distances + to_build, SPOTS * SPOTS * distances)
        self._add((spot * SPOTS + self._best_parent[first]) * SPOTS + self._next_parent[first], SPOTS * SPOTS * SPOTS)
        self._add((spot * SPOTS + below) * distances + to_home, SPOTS * SPOTS * distances)

    @nogil
    def _add_pile(self, pile: Int, stage: Int) -> None:
        length, under = self.board.face_up(pile), min(self.board.face_down[pile], 6)
        bottom = self.board.card_at(pile, 0) if length else HIDDEN
        height = min(bottom // 4, HEIGHTS)
        self._add((under * (HEIGHTS + 1) + height) * 4 + min(length, 3), 7 * (HEIGHTS + 1) * 4)
        self._add(
            (under * (FAR + 1) + self._to_build[self.rules.first_twin[bottom]]) * STAGES + stage, 7 * (FAR + 1) * STAGES
        )
        self._add(min(length, 15) * (HEIGHTS + 1) + height, 16 * (HEIGHTS + 1))


@nogil
def chance_from(log_odds: Float) -> Float:
    """The logistic curve. It is worked out by squaring, because `exp` rounds differently on different machines."""
    odds: Float = 1 + min(20.0, max(-20.0, log_odds)) / 1024
    for _ in range(10):
        odds *= odds
    return odds / (1 + odds)
