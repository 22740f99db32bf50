"""What a streak is: wins in a row among ranked games, in the order they ended."""

from collections.abc import Iterable
from typing import NamedTuple


class Streaks(NamedTuple):
    current: int
    best: int


def streaks_of(wins: Iterable[bool]) -> Streaks:
    current = best = 0
    for won in wins:
        current = current + 1 if won else 0
        best = max(best, current)
    return Streaks(current, best)
