"""The review: mistakes found in the coach's own games and in the plain player's, and its CPU time."""

import random
import time
from itertools import islice
from statistics import fmean, median

from benchmarks.common import on_every_core, report, seeded_deals
from bot.coach.review.analysis import review_game, weigh_part
from bot.coach.review.summary import accuracy_of
from bot.coach.selfplay import coached_game
from bot.engine.history import History
from bot.engine.variants import CANFIELD, DOUBLE, DRAW_ONE, QUADRUPLE, STRICT, TRIPLE
from tests.rigs.plain import play_plainly

# None of these deals had a part in tuning.
DEALS = {CANFIELD: 60, STRICT: 30, QUADRUPLE: 6, DRAW_ONE: 6, DOUBLE: 6, TRIPLE: 6}


def by_the_coach(table):
    return [move for advice, _ in coached_game(table) for move in advice.line]


def plainly(table):
    return play_plainly(table, random.Random(0))


def reviewed(task):
    """The review's weighings and CPU seconds, and what it proved about a game that was not won."""
    deal, player = task
    history = History.begin(deal)
    history = history.play(player(history.table))
    began = time.process_time()
    weighings, spent = weigh_part(history, 0, 1)
    turning = None if history.table.won else review_game(history, spent=spent).turning
    return weighings, time.process_time() - began, turning


def run():
    for variant, count in DEALS.items():
        deals = list(islice(seeded_deals(variant, "review"), count))
        seconds, turnings = [], []
        for name, player in (("the coach", by_the_coach), ("the plain player", plainly)):
            games = on_every_core(reviewed, [(deal, player) for deal in deals])
            mistakes = [sum(bool(each.mistake) for each in weighings) for weighings, _, _ in games]
            decisions = sum(len(weighings) for weighings, _, _ in games)
            accuracies = [score for weighings, _, _ in games if (score := accuracy_of(weighings)) is not None]
            detail = (
                f"of {decisions} decisions, in {sum(map(bool, mistakes))} of {count} games; "
                f"mean accuracy {fmean(accuracies):.0f}%"
            )
            report(f"{variant.id}: mistakes by {name}", sum(mistakes), detail=detail)
            seconds += [spent for _, spent, _ in games]
            turnings += [turning for _, _, turning in games if turning and turning.first_lost]
        named = sum(turning.is_exact for turning in turnings)
        report(f"{variant.id}: losing steps named", named, detail=f"of {len(turnings)} proven lost after the deal")
        report(f"{variant.id}: worst CPU seconds", max(seconds), at_most=15, detail=f"median {median(seconds):.1f}")
