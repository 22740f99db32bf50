"""The order of a sprint's puzzles."""

import random

from bot.engine.variants import Variant
from bot.puzzles.puzzle import Puzzle, read_puzzle
from bot.puzzles.supply import sprint_puzzles

RUNGS = 20


def puzzle_number(number: int, variant: Variant, seed: str) -> Puzzle:
    """Counted from 0. Sprint's puzzles are cut into rungs by rating, and each try climbs one rung, until the last.

    A miss climbs too. Otherwise pressing buttons at random on the lowest rungs would score well.
    """
    puzzles, rung = sprint_puzzles(variant), min(number, RUNGS - 1)
    choices = puzzles[len(puzzles) * rung // RUNGS : len(puzzles) * (rung + 1) // RUNGS]
    random.Random(f"{seed}-{rung}").shuffle(choices)
    return read_puzzle(choices[(number - rung) % len(choices)].text)
