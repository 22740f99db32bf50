"""The share of Strict deals that can be won, to set beside the published 67.562%."""

from collections import Counter
from math import sqrt

from benchmarks.common import on_every_core, report, seeded_table
from bot.engine.variants import STRICT
from bot.search.solver import Verdict, solve

DEALS, SECONDS = 2000, 4
Z_95 = 1.96


def verdict_of(seed):
    return solve(seeded_table(STRICT, f"share-{seed}"), SECONDS).verdict


def wilson_bound(wins, side):
    """One end of the 95% Wilson interval, in percent: `side` is -1 or +1."""
    spread = Z_95 * sqrt(wins * (DEALS - wins) / DEALS + Z_95**2 / 4)
    return 100 * (wins + Z_95**2 / 2 + side * spread) / (DEALS + Z_95**2)


def run():
    counts = Counter(on_every_core(verdict_of, range(DEALS)))
    detail = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)
    won, unknown = counts[Verdict.WINNABLE], counts[Verdict.UNKNOWN]
    report("winnable %, low end, unknowns counted as lost", wilson_bound(won, -1), at_most=67.562, detail=detail)
    report("winnable %, high end, unknowns counted as won", wilson_bound(won + unknown, +1), at_least=67.562)
