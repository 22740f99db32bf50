"""The shipped puzzles: a proof of each, what the buttons give away, and a simulation of ratings."""

import random
from collections import Counter
from statistics import mean, median

from benchmarks.common import on_every_core, percentile, report
from bot.coach.puzzles.puzzle import read_puzzle
from bot.coach.puzzles.supply import SHIPPED, shipped
from tests.rigs.puzzle_league import careers
from tests.rigs.puzzle_proof import flaw_in

PLAYERS, SETTLING, AFTER = 500, 30, 30


def supply():
    puzzles = [read_puzzle(entry.text) for entry in shipped()]
    kinds = Counter(kind for entry in shipped() for kind in entry.kinds)
    report("puzzles shipped", len(puzzles), at_least=3_000, detail=str(dict(kinds.most_common())))
    report("bytes", len(SHIPPED.read_bytes()), at_most=1_000_000)
    print("  by length:", dict(sorted(Counter(puzzle.length for puzzle in puzzles).items())))
    flaws = zip(puzzles, on_every_core(flaw_in, puzzles), strict=True)
    flawed = [f"{puzzle.id}: {flaw}" for puzzle, flaw in flaws if flaw]
    report("not proved by the search without pruning", len(flawed), at_most=0, detail="; ".join(flawed))


def simulation():
    rng = random.Random(0)
    players = list(careers([rng.uniform(1_300, 2_600) for _ in range(PLAYERS)], SETTLING + AFTER, seed=1))
    for count in (10, SETTLING, SETTLING + AFTER):
        errors = [abs(player.ratings[count - 1] - player.truth) for player in players]
        detail = f"nine in ten within {percentile(errors, 0.9):.0f}"
        target = 100 if count == SETTLING else None
        report(f"simulated: median error after {count} puzzles", round(median(errors)), at_most=target, detail=detail)
    report("simulated: share solved after that", mean(mean(player.solved[SETTLING:]) for player in players))


def run():
    supply()
    simulation()
