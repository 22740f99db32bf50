"""Ways of playing without a plan. They say how hard a deal is, what is tempting, and what is routine."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bot.engine.count import counts_draws
from bot.search.native import core
from bot.search.position import Position
from bot.search.steps import Step, StepKind

_ROOM = 2_000  # positions


class Habit(NamedTuple):
    likes: tuple[StepKind, ...]  # the kinds of step that it makes, best liked first
    nearest_first: bool = True  # whatever needs the fewest draws comes before that
    home_first: bool = False  # it builds only when drawing can send no card home
    looks_first: bool = False  # through the stock, before it plays from the waste
    random_ties: bool = False  # otherwise the highest card goes first
    overlooks: int = 0  # how many steps in a hundred it doesn't notice
    second_thoughts: int = 0  # how many dead ends it may step back from

    @property
    def only_home(self) -> bool:
        return set(self.likes) <= set(HOME_KINDS)


_FROM_RESERVE = (StepKind.RESERVE_HOME, StepKind.RESERVE_BUILD)
_FROM_PILES = (StepKind.LAST_HOME, StepKind.TOP_HOME)
_FROM_WASTE = (StepKind.TALON_HOME, StepKind.TALON_BUILD, StepKind.TALON_SPACE)
HOME_KINDS = (StepKind.RESERVE_HOME, *_FROM_PILES, StepKind.TALON_HOME)
_HOME_THEN_BUILD = (StepKind.RESERVE_HOME, *_FROM_PILES, StepKind.RESERVE_BUILD, StepKind.WHOLE_PILE)
_URGES = (*_HOME_THEN_BUILD, StepKind.TALON_HOME, StepKind.UNCOVER, StepKind.TALON_BUILD, StepKind.TALON_SPACE)

_CASUAL = Habit(_URGES, random_ties=True, overlooks=10)
_ROUTINE = Habit(_URGES, nearest_first=False, second_thoughts=5)  # shipped puzzles end where this starts to win
_MINDLESS = [
    Habit(likes, home_first=home_first, looks_first=looks_first, random_ties=True)
    for likes, home_first, looks_first in product(
        [
            (*_HOME_THEN_BUILD, StepKind.UNCOVER, *_FROM_WASTE),
            (*_FROM_RESERVE, *_FROM_PILES, StepKind.WHOLE_PILE, *_FROM_WASTE, StepKind.UNCOVER),
        ],
        (False, True),
        (False, True),
    )
]
_TRIES = 4  # of each mindless habit


def plain_player(position: Position, habit: Habit, room: int = _ROOM) -> "core.PlainPlayer":
    return core.PlainPlayer(core.Board(position, 4 * position.variant.cards), habit, room)


def routine_player(position: Position) -> "core.PlainPlayer":
    return plain_player(position, _ROUTINE)


def casual_games(position: Position) -> Iterator[bool]:
    """Whether each of an endless run of casual games is won. The same position always gives the same run."""
    player = plain_player(position, _CASUAL)
    while True:
        yield player.wins()


def mindless_wins(position: Position) -> Iterator[int]:
    """The count of each game that is won by habit alone."""
    for habit in _MINDLESS:
        player = plain_player(position, habit)
        for _ in range(_TRIES):
            if player.wins():
                line = player.line()
                draws = sum(step.draws for step in line) if counts_draws(position.variant) else 0
                yield draws + sum(step.kind is not StepKind.DRAW for step in line)


def plain_steps(position: Position) -> list[Step]:
    """The most tempting first. None takes a card back, or splits a run except to send a card home."""
    liked = (step for step in position.steps() if step.kind in _URGES)
    return sorted(liked, key=lambda step: (_URGES.index(step.kind), -step.card, step.source, step.place, step.target))


def is_routine(position: Position) -> bool:
    """Whether no card is left to turn up, and plain play wins."""
    return not position.left_to_turn_up and routine_player(position.drawn_out()).wins()
