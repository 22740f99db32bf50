"""A puzzle, and the line of text that holds one."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.coach.themes import Theme
from bot.engine.history import read_line, write_line
from bot.engine.moves import DRAW, Move
from bot.engine.position import read_trusted, write_position
from bot.engine.table import Table

_ID_LENGTH = 10


class Goal(StrEnum):
    RESERVE = "reserve"  # turn up the next reserve card, in the fewest card moves that can do it
    WIN = "win"  # play on until the rest is routine


@dataclass(frozen=True, slots=True)
class Puzzle:
    goal: Goal
    table: Table
    line: tuple[Move, ...]  # one solution, and none is shorter
    rating: int  # before anyone has tried it
    themes: tuple[Theme, ...]

    @property
    def id(self) -> str:
        return id_of(write_position(self.table))

    @property
    def length(self) -> int:
        return card_moves(self.line)


def card_moves(line: Sequence[Move]) -> int:
    return len(line) - line.count(DRAW)


def id_of(position: str) -> str:
    """A puzzle keeps its id, and so its rating, in any set that holds it."""
    return hashlib.sha256(position.encode()).hexdigest()[:_ID_LENGTH]


def write_puzzle(puzzle: Puzzle) -> str:
    """`RATING|GOAL|THEMES|POSITION|LINE`. It is saved with each try, so it never changes."""
    themes, position = " ".join(puzzle.themes), write_position(puzzle.table)
    return "|".join((str(puzzle.rating), puzzle.goal, themes, position, write_line(puzzle.line)))


def read_puzzle(text: str) -> Puzzle:
    rating, goal, themes, position, line = text.split("|")
    return Puzzle(
        Goal(goal), read_trusted(position), tuple(read_line(line)), int(rating), tuple(map(Theme, themes.split()))
    )
