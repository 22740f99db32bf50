"""The solver: deals decided in one CPU second each, the shares that can be won, its lines and its memory.

The parts are `canfield`, `strict`, `klondike`, `others`, `listed`, `lines` and `memory`.
"""

import multiprocessing
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import median

from benchmarks.common import megabytes, on_every_core, report, seeded_table
from bot.engine.variants import CANFIELD, CHAMELEON, KLONDIKE, QUADRUPLE, STRICT, VARIANTS
from bot.search.limit import Limit
from bot.search.solver import Verdict, solve, solve_short, solve_within
from tests.samples import DEALS, dealt

Z_95 = 1.96


def fresh_tables(variant, deals):
    """No deal with these seeds had a part in tuning."""
    return [seeded_table(variant, f"solver-{number}") for number in range(deals)]


def one_second(table):
    began = time.process_time()
    return solve(table, 1).verdict, time.process_time() - began


def decided(tables, at_least=None, kind="deals"):
    verdicts, seconds = zip(*on_every_core(one_second, tables), strict=True)
    counts = Counter(verdicts)
    detail = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)
    detail += f"; median {1000 * median(seconds):.0f} ms, slowest {max(seconds):.2f} s"
    share = 100 * (len(tables) - counts[Verdict.UNKNOWN]) / len(tables)
    report(f"{tables[0].variant.id}: % of {len(tables)} {kind} decided", share, at_least=at_least, detail=detail)
    return verdicts


def wilson_bound(wins, deals, side):
    """One end of the 95% Wilson interval, in percent: `side` is -1 or +1."""
    spread = Z_95 * sqrt(wins * (deals - wins) / deals + Z_95**2 / 4)
    return 100 * (wins + Z_95**2 / 2 + side * spread) / (deals + Z_95**2)


def compare_share(variant, verdicts, published):
    """The published shares are Blake and Gent's, in JAIR 85."""
    won, unknown, deals = verdicts.count(Verdict.WINNABLE), verdicts.count(Verdict.UNKNOWN), len(verdicts)
    low, high = wilson_bound(won, deals, -1), wilson_bound(won + unknown, deals, +1)
    report(f"{variant.id}: winnable %, low end, unknowns counted as lost", low, at_most=published)
    report(f"{variant.id}: winnable %, high end, unknowns counted as won", high, at_least=published)


def canfield():
    decided(fresh_tables(CANFIELD, 5000), 99.8)


def strict():
    compare_share(STRICT, decided(fresh_tables(STRICT, 2000), 98.5), 67.562)


def klondike():
    compare_share(KLONDIKE, decided(fresh_tables(KLONDIKE, 5000), 97), 81.945)


def others():
    for variant in VARIANTS.values():
        if variant not in (CANFIELD, STRICT, KLONDIKE):
            deals = 100 if variant.decks > 2 or variant is CHAMELEON else 300
            decided(fresh_tables(variant, deals), 98 if variant is QUADRUPLE else 95)


def listed():
    """These deals' verdicts come from other programs."""
    contradictions = 0
    for variant in (CANFIELD, STRICT):
        deals = [deal for deal in DEALS if deal["variant"] == variant.id]
        pairs = zip(decided(list(map(dealt, deals)), kind="listed deals"), deals, strict=True)
        contradictions += sum({verdict, deal["verdict"]} == {"winnable", "unwinnable"} for verdict, deal in pairs)
    report("verdicts that contradict the listed ones", contradictions, at_most=0)


def moves_in_line(table):
    return len(solve_short(table, 1).line)


def lines():
    for variant, deals, longest in ((CANFIELD, 100, 140), (KLONDIKE, 100, None), (QUADRUPLE, 30, 500)):
        length = median(filter(None, on_every_core(moves_in_line, fresh_tables(variant, deals))))
        report(f"{variant.id}: median moves in a line", round(length), at_most=longest)


def added_megabytes(variant):
    """By searches that go on until their tables are full, on the first deal that is that hard."""
    tables, before = fresh_tables(variant, 1000), megabytes(os.getpid())
    next(table for table in tables if solve_within(table, Limit()).verdict is Verdict.UNKNOWN)
    return megabytes(os.getpid(), "VmHWM") - before


def memory():
    """On Linux, and in a new process each time, since a forked process would count this one's peak too."""
    for variant in (STRICT, KLONDIKE, CHAMELEON) if sys.platform == "linux" else ():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            report(f"{variant.id}: most MB of one search", pool.submit(added_megabytes, variant).result(), at_most=40)


def run():
    for part in (canfield, strict, klondike, others, listed, lines, memory):
        part()
