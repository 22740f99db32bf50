"""The coach: deals won without seeing a hidden card, how true its chances are, and its CPU time.

Its parts are `canfield`, `strict`, `klondike`, `others` and `playouts`. A part that is stopped resumes when run again.
"""

import random
import time
from statistics import fmean, median

from benchmarks.common import report, saved_results, seeded_table
from bot.coach.advice import advise
from bot.coach.judge import Judge
from bot.engine.moves import DRAW
from bot.engine.variants import CANFIELD, KLONDIKE, QUADRUPLE, STRICT, VARIANTS
from bot.search.position import seen_position
from tests.rigs.plain import play_plainly

# None of these deals had a part in tuning.
DEALS = {CANFIELD: 2000, STRICT: 1000, KLONDIKE: 2000}
OTHER_DEALS = 100  # for one deck
PERCENT_WON = {CANFIELD: 86, STRICT: 54, KLONDIKE: 45, QUADRUPLE: 98}
FIFTHS = 5
FEWEST_GAMES = 50  # that a fifth must draw on, for its share won to be held to the target


def coached(deal):
    """Whether plain play wins, whether the coach does, and each advice's chance and CPU seconds."""
    table = seeded_table(VARIANTS[deal[0]], f"coach-unseen-{deal[1]}")
    plain_wins, chances, seconds = table.play_all(play_plainly(table, random.Random(0))).won, [], []
    while not table.won:
        view, began = table.view(), time.process_time()
        advice = advise(view)
        seconds.append(time.process_time() - began)
        chances += [None] if advice.gave_up else [advice.chance] * bool(advice.line)
        if not advice.line:
            break
        table = table.play_all(advice.line)
    return plain_wins, table.won, chances, seconds


def report_calibration(name, games):
    stated = [
        (chance, won, game) for game, (_, won, chances, _) in enumerate(games) for chance in filter(None, chances)
    ]
    for fifth in range(FIFTHS):
        if within := [each for each in stated if min(int(each[0] * FIFTHS), FIFTHS - 1) == fifth]:
            chances, wins, numbers = zip(*within, strict=True)
            said, won, count = 100 * fmean(chances), 100 * fmean(wins), len(set(numbers))
            detail = f"said {said:.0f}%, won {won:.0f}%, {len(within)} advices in {count} games"
            measure = f"{name}: points off, chances of {20 * fifth} to {20 * fifth + 20}%"
            report(measure, abs(said - won), at_most=10 if count >= FEWEST_GAMES else None, detail=detail)


def measure(variant):
    deals = DEALS.get(variant, OTHER_DEALS // variant.decks)
    games = saved_results(coached, [(variant.id, seed) for seed in range(deals)])
    plain_wins, wins, chances, times = zip(*games, strict=True)
    detail = f"plain play wins {100 * fmean(plain_wins):.1f}%"
    report(f"{variant.id}: % of {deals} won", 100 * fmean(wins), at_least=PERCENT_WON.get(variant), detail=detail)
    seconds = [each for game in times for each in game]
    detail = f"worst {1000 * max(seconds):.0f}; {sum(seconds) / deals:.2f} s a game"
    report(f"{variant.id}: median CPU ms an advice", 1000 * median(seconds), detail=detail)
    report(
        f"{variant.id}: advices that gave up", sum(each.count(None) for each in chances), detail=f"of {len(seconds)}"
    )
    report_calibration(variant.id, games)
    return games


def canfield():
    measure(CANFIELD)


def strict():
    measure(STRICT)


def klondike():
    measure(KLONDIKE)


def others():
    report_calibration(
        "all of these", [game for each in VARIANTS.values() if each not in DEALS for game in measure(each)]
    )


def playouts():
    tables = [seeded_table(CANFIELD, f"playouts-{seed}").play_all([DRAW] * 12) for seed in range(100)]
    positions = seconds = 0
    for position in (seen_position(table.view()) for table in tables):
        judge, began = Judge(position), time.process_time()
        judge.estimate(position, 100)
        positions, seconds = positions + judge.positions_searched(), seconds + time.process_time() - began
    report("new positions a second in playouts", round(positions / seconds))


def run():
    for part in (playouts, canfield, strict, klondike, others):
        part()
