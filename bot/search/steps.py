"""A step is one move of cards, together with the draws that lead up to it.

`draw, draw, move w t3` is a single step. A draw changes nothing but the top of the waste, so any line can put off its
draws until it next plays from the waste. The *talon* is the waste and the stock together, in drawing order.
"""

from enum import IntEnum
from typing import NamedTuple

from bot.search.cards import HIDDEN

NO_PILE = -1


class StepKind(IntEnum):
    RESERVE_HOME = 0
    RESERVE_BUILD = 1
    TALON_HOME = 2
    TALON_BUILD = 3
    TALON_SPACE = 4
    TOP_HOME = 5
    LAST_HOME = 6  # the only face-up card of a pile goes home
    WHOLE_PILE = 7  # all the face-up cards of a pile move
    UNCOVER = 8  # part of a pile moves off a card that can go home
    SPLIT = 9  # any other part of a pile moves
    BRIDGE = 10  # a card comes back from home, and the reserve's top card or a whole pile can be built on it
    TAKE_BACK = 11  # any other card comes back from home
    DRAW = 12  # a draw by itself. It is a step only while it turns up cards that have not been seen.


class Step(NamedTuple):
    kind: StepKind
    card: int  # the card that lands on the target
    source: int  # a tableau pile, or NO_PILE
    place: int  # of the card, among the source's face-up cards or in the talon
    target: int  # a tableau pile, or NO_PILE for a foundation
    draws: int
    turns_up: bool  # whether it shortens the reserve, uncovers a face-down card, or draws unseen cards
    into_space: bool

    @property
    def from_reserve(self) -> bool:
        return self.kind <= StepKind.RESERVE_BUILD

    @property
    def from_talon(self) -> bool:
        return StepKind.TALON_HOME <= self.kind <= StepKind.TALON_SPACE

    @property
    def from_home(self) -> bool:
        return StepKind.BRIDGE <= self.kind <= StepKind.TAKE_BACK

    @property
    def goes_home(self) -> bool:
        return self.target == NO_PILE and self.kind is not StepKind.DRAW


Steps = tuple[Step, ...]
DRAW_STEP = Step(StepKind.DRAW, HIDDEN, NO_PILE, 0, NO_PILE, 1, True, False)
