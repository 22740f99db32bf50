"""Whether grades differ for a player that had no part in grading, and how long a graded deal takes to find."""

import random
import time
from functools import partial
from statistics import mean, median

from benchmarks.common import on_every_core, report, seeded_deals
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.search.dealing import Grade, winnable_deal
from tests.rigs.plain import play_plainly

DEALS = 100


def deal_and_play(variant, grade, number):
    began = time.process_time()
    table = Table.deal(variant, winnable_deal(variant, grade, seeded_deals(variant, f"{grade}-{number}")).deck)
    seconds = time.process_time() - began
    end = table.play_all(play_plainly(table, random.Random(number)))
    return end.won, end.home, seconds


def run():
    for variant in VARIANTS.values():
        for grade in Grade if variant.grades else [None]:
            won, home, seconds = zip(*on_every_core(partial(deal_and_play, variant, grade), range(DEALS)), strict=True)
            detail = f"{mean(home):.0f} cards home on average; dealt in a median {median(seconds):.2f} s"
            report(f"{variant.id} {grade or 'ungraded'}: plain wins in {DEALS} deals", sum(won), detail=detail)
