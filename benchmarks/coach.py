"""The coach: deals won without seeing a hidden card, how true its chances are, and its CPU time."""

import time
from statistics import fmean, median

from benchmarks.common import on_every_core, report, seeded_table
from bot.coach.advice import advise
from bot.engine.variants import CANFIELD, DOUBLE, DRAW_ONE, QUADRUPLE, STRICT, TRIPLE

# None of these deals had a part in tuning.
DEALS = {CANFIELD: 1000, STRICT: 500, QUADRUPLE: 100, DRAW_ONE: 50, DOUBLE: 50, TRIPLE: 25}
PERCENT_WON = {CANFIELD: 80, STRICT: 45, QUADRUPLE: 98}
FIFTHS = 5


def play(table):
    """Whether the coach won, and each advice's chance and CPU seconds. The last word of a lost game has no chance."""
    chances, seconds = [], []
    while not table.won:
        view, began = table.view(), time.process_time()
        advice = advise(view)
        seconds.append(time.process_time() - began)
        if not advice.line:
            break
        chances += [] if advice.gave_up else [advice.chance]
        table = table.play_all(advice.line)
    return table.won, chances, seconds


def report_calibration(name, games, **target):
    stated = [(chance, won) for won, chances, _ in games for chance in chances]
    for fifth in range(FIFTHS):
        within = [pair for pair in stated if min(int(pair[0] * FIFTHS), FIFTHS - 1) == fifth]
        if within:
            said, won = (100 * fmean(column) for column in zip(*within, strict=True))
            detail = f"said {said:.0f}%, won {won:.0f}%, {len(within)} advices"
            measure = f"{name}: points off, chances of {20 * fifth} to {20 * fifth + 20}%"
            report(measure, abs(said - won), detail=detail, **target)


def run():
    every_game = []
    for variant, deals in DEALS.items():
        games = on_every_core(play, [seeded_table(variant, f"coach-unseen-{seed}") for seed in range(deals)])
        every_game += games
        won = sum(won for won, _, _ in games)
        report(f"{variant.id}: % of {deals} won", 100 * won / deals, at_least=PERCENT_WON.get(variant))
        seconds = [each for _, _, times in games for each in times]
        report(f"{variant.id}: median CPU seconds an advice", median(seconds), at_most=0.3)
        report(f"{variant.id}: worst", max(seconds), at_most=2, detail=f"{sum(seconds) / deals:.1f} s a game")
        if variant in (CANFIELD, STRICT):  # the others are seldom in doubt, so their lower fifths are all but empty
            report_calibration(variant.id, games, at_most=10)
    report_calibration("every variant", every_game, at_most=10)
