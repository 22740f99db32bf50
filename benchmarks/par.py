"""Par: how often play without thought reaches it, and what the review makes of such play."""

import time
from statistics import fmean, median

from benchmarks.common import on_every_core, report, seeded_deals
from bot.coach.daily import fair_daily
from bot.engine.count import count_of
from bot.engine.history import History
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, QUADRUPLE
from bot.review.build import Played, review_of
from tests.rigs.scripts import SCRIPTS

DAYS = {CANFIELD: 60, QUADRUPLE: 30}  # none of these deals had a part in tuning
REVIEWED = 6  # of the Quadruple days


def one_day(day):
    """The daily, the CPU seconds spent finding it, and the count of each script that wins it."""
    variant, number = day
    began = time.process_time()
    daily = fair_daily(variant, seeded_deals(variant, f"par-{number}"))
    seconds, table = time.process_time() - began, Table.deal(variant, daily.deal.deck)
    lines = {name: script(table) for name, script in SCRIPTS.items()}
    return daily, seconds, {name: count_of(variant, line) for name, line in lines.items() if table.play_all(line).won}


def accuracies(daily):
    start = History.begin(daily.deal)
    lines = {"the coach": daily.line} | {name: script(start.table) for name, script in SCRIPTS.items()}
    return {name: review_of(Played(start.play(line))).accuracy for name, line in lines.items()}


def report_scripts(variant, days):
    for name in SCRIPTS:
        over = [counts[name] - daily.par for daily, _, counts in days if name in counts]
        detail = f"won {len(over)}" + (f", a median {median(over):.0f} over par, at best {min(over)}" if over else "")
        reached = 100 * sum(each <= 0 for each in over) / len(days)
        report(f"{variant.id}: % of dailies where {name} reaches par", reached, at_most=15, detail=detail)


def run():
    for variant, count in DAYS.items():
        days = on_every_core(one_day, [(variant, number) for number in range(count)])
        pars, seconds = [daily.par for daily, _, _ in days], [seconds for _, seconds, _ in days]
        report(f"{variant.id}: median par of {count} dailies", median(pars), detail=f"{min(pars)} to {max(pars)}")
        report(f"{variant.id}: median CPU seconds to find one", median(seconds), detail=f"worst {max(seconds):.0f}")
        report_scripts(variant, days)
        if variant is QUADRUPLE:
            reviewed = on_every_core(accuracies, [daily for daily, _, _ in days[:REVIEWED]])
            for name in reviewed[0]:
                scores = [each[name] for each in reviewed]
                target = {"at_most": 80} if name == "first button" else {}
                detail = f"{min(scores)} to {max(scores)}"
                report(f"{variant.id}: mean accuracy of {name}", fmean(scores), detail=detail, **target)
