"""A puzzle, and the line of text that holds one."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.coach.themes import Theme
from bot.engine.cards import Card
from bot.engine.history import read_line, write_line
from bot.engine.moves import DRAW, Move, Transfer
from bot.engine.position import read_trusted, write_position
from bot.engine.table import Table

_ID_LENGTH = 10


class Goal(StrEnum):
    RESERVE = "reserve"  # turn up the next reserve card
    FACE_DOWN = "face-down"  # turn up any face-down card of the tableau
    HOME = "home"  # send a named card home
    CLEAR = "clear"  # play both of the reserve's last two cards
    ONLY_MOVE = "only-move"  # play the one card of the stock or the reserve that keeps the win
    WIN = "win"  # play on until the rest is routine
    BETTER = "better"  # turn up the next card by a better plan than the player's own


LIMITED = (
    Goal.RESERVE,
    Goal.FACE_DOWN,
    Goal.HOME,
    Goal.CLEAR,
)  # These allow only the fewest card moves that can do it.


@dataclass(frozen=True, slots=True)
class Puzzle:
    goal: Goal
    table: Table
    line: tuple[Move, ...]  # one solution. If the goal limits the moves, none is shorter.
    rating: int  # before anyone has tried it
    themes: tuple[Theme, ...]
    to_beat: float | None = None  # the chance of winning that a `better` plan must exceed

    @property
    def id(self) -> str:
        return id_of(write_position(self.table))

    @property
    def length(self) -> int:
        return card_moves(self.line)

    @property
    def limit(self) -> int | None:
        """How many card moves the player may make."""
        return self.length if self.goal in LIMITED else None

    @property
    def card(self) -> Card | None:
        """The card to send home, which is the last card that the solution moves."""
        if self.goal is not Goal.HOME:
            return None
        *lead_up, last = self.line
        assert isinstance(last, Transfer)
        return self.table.play_all(lead_up).view().lead_card(last)


def card_moves(line: Sequence[Move]) -> int:
    return len(line) - line.count(DRAW)


def id_of(position: str) -> str:
    """A puzzle keeps its id, and so its rating, in any set that holds it."""
    return hashlib.sha256(position.encode()).hexdigest()[:_ID_LENGTH]


def write_puzzle(puzzle: Puzzle) -> str:
    """`RATING|GOAL|THEMES|POSITION|LINE[|TO_BEAT]`. It is saved in databases, so it never changes."""
    themes, position = " ".join(puzzle.themes), write_position(puzzle.table)
    to_beat = [] if puzzle.to_beat is None else [str(puzzle.to_beat)]
    return "|".join((str(puzzle.rating), puzzle.goal, themes, position, write_line(puzzle.line), *to_beat))


def read_puzzle(text: str) -> Puzzle:
    rating, goal, themes, position, line, *to_beat = text.split("|")
    table, kinds = read_trusted(position), tuple(map(Theme, themes.split()))
    return Puzzle(Goal(goal), table, tuple(read_line(line)), int(rating), kinds, *map(float, to_beat))
