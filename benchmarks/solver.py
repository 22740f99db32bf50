"""The solver: deals decided in one CPU second each, the length of its lines, and its memory."""

import multiprocessing
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from benchmarks.common import megabytes, on_every_core, report, seeded_table
from bot.engine.variants import CANFIELD, DOUBLE, DRAW_ONE, QUADRUPLE, STRICT, TRIPLE
from bot.search.solver import Verdict, solve, solve_short
from tests.samples import DEALS, dealt

DECIDED = {CANFIELD: 98.5, STRICT: 90, QUADRUPLE: 98}
LENGTH = {CANFIELD: 140, QUADRUPLE: 500}
FRESH = {CANFIELD: 1000, STRICT: 300, QUADRUPLE: 100, DRAW_ONE: 100, DOUBLE: 100, TRIPLE: 100}


def one_second(table):
    began = time.process_time()
    solution = solve_short(table, 1)
    return solution.verdict, len(solution.line), time.process_time() - began


def peak_megabytes(tables):
    """Of a new process, on Linux. A forked one would count this process's memory too."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for table in tables:
            pool.submit(solve, table, 120).result()
        return megabytes(pool.submit(os.getpid).result(), "VmHWM")


def measure(variant, tables, kind):
    answers = on_every_core(one_second, tables)
    counts = Counter(verdict for verdict, _, _ in answers)
    detail = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)
    detail += f"; slowest {max(seconds for _, _, seconds in answers):.2f} s"
    decided = 100 - 100 * counts[Verdict.UNKNOWN] / len(tables)
    report(f"{variant.id}: % of {len(tables)} {kind} decided", decided, at_least=DECIDED.get(variant), detail=detail)
    length = median(length for _, length, _ in answers if length)
    report(f"{variant.id}: median moves in a line", round(length), at_most=LENGTH.get(variant))
    return [verdict for verdict, _, _ in answers]


def run():
    contradictions, undecided = 0, []
    for variant in (CANFIELD, STRICT):
        listed = [deal for deal in DEALS if deal["variant"] == variant.id]
        verdicts = measure(variant, list(map(dealt, listed)), "listed deals")
        pairs = zip(verdicts, listed, strict=True)
        contradictions += sum({verdict, deal["verdict"]} == {"winnable", "unwinnable"} for verdict, deal in pairs)
    report("verdicts that contradict the listed ones", contradictions, at_most=0)
    for variant, deals in FRESH.items():
        tables = [seeded_table(variant, seed) for seed in range(deals)]
        verdicts = measure(variant, tables, "other deals")
        undecided += [table for table, verdict in zip(tables, verdicts, strict=True) if verdict is Verdict.UNKNOWN][:4]
    if sys.platform == "linux":
        detail = f"{len(undecided)} undecided deals, given 120 s each"
        report("peak MB of a worker", peak_megabytes(undecided), at_most=300, detail=detail)
