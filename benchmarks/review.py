"""The review: whether it agrees with the coach, what it finds in games of mixed skill, and its CPU time.

Its parts are `canfield`, which is `plain`, `slips` and `coached` together, `variants`, and `sentences`, which checks
every card, pile and number that the coach and the review mention against the real deal.
"""

import asyncio
import random
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice, pairwise
from statistics import fmean, median

from benchmarks.common import on_every_core, report, seeded_deals
from bot.coach.advice import advise
from bot.coach.refuting import Evidence
from bot.engine.cards import write_cards
from bot.engine.history import History
from bot.engine.moves import DRAW
from bot.engine.rules import legal_transfers
from bot.engine.variants import CANFIELD, DOUBLE, DRAW_ONE, QUADRUPLE, STRICT, TRIPLE
from bot.review.build import Played, review_of
from bot.review.points import PointKind
from bot.search.solver import Verdict, solve
from bot.store.store import open_store
from tests.rigs.plain import play_plainly
from tests.rigs.proofreading import advice_along, as_commands, faults_in, review_pages
from tests.rigs.world import World

# None of these deals had a part in tuning.
GAMES = 200
OTHER_VARIANTS = {STRICT: 10, QUADRUPLE: 3, DRAW_ONE: 3, DOUBLE: 3, TRIPLE: 3}
PROOFREAD = {CANFIELD: 60, STRICT: 12, DRAW_ONE: 6, DOUBLE: 3, TRIPLE: 3, QUADRUPLE: 3}
MOST_ADVICE_READ = 40  # in one game
SLIPS = {"plain": None, "coached with slips": 0.2, "coached": 0}  # the share of plans replaced by a random card move


def play(table, player):
    """The moves, and the numbers of those that were the coach's."""
    rng, moves, advised = random.Random(write_cards(table.stock)), [], set()
    if SLIPS[player] is None:
        return play_plainly(table, random.Random(0)), advised
    while not table.won and (line := advise(table.view()).line):
        if rng.random() < SLIPS[player]:
            line = [rng.choice([*legal_transfers(table.view())] or [DRAW])]
        else:
            advised.update(range(len(moves) + 1, len(moves) + len(line) + 1))
        moves += line
        table = table.play_all(line)
    return moves, advised


def reviewed(task):
    """One game's tallies, its accuracy, and its review's CPU seconds."""
    deal, player = task
    history = History.begin(deal)
    moves, advised = play(history.table, player)
    began = time.process_time()
    review = review_of(Played(history.play(moves)))
    seconds, tally = time.process_time() - began, Counter()
    for point in review.points:
        table = history.table.play_all(moves[: point.move - 1])
        advice = advise(table.view())
        tally.update(points=1, detours=point.kind is PointKind.DETOUR, near=abs(advice.chance - point.before) <= 0.1)
        if point.kind is not PointKind.LOSING:
            on_chart = {(point.move - 1, point.before), (point.last, point.after)} <= set(review.chances)
            tally.update(disagreements=not on_chart or advice.gave_up or advice.chance != point.before)
        if point.kind is PointKind.MISTAKE:
            tally.update(judge_mistake(point, table, advice, advised))
    tally.update(disagreements=steepest_fall_is_unmarked(review))
    return tally, review.accuracy, seconds


def judge_mistake(point, table, advice, advised):
    reached = table.play_all(point.played)
    shows_nothing = reached.view().unseen == table.view().unseen
    stoppers = point.why.cards if point.why and point.why.evidence is Evidence.NEXT_CARD else ()
    is_lost = point.why and point.why.evidence in (Evidence.STUCK, Evidence.NO_WIN)
    lost = [reached] if is_lost else [with_next(reached, len(table.reserve) - 2, card) for card in stoppers]
    return Counter(
        mistakes=1,
        large=point.before - point.after >= 0.1,
        coachs_own=advice.line[:1] == point.played[:1] or point.move in advised,
        disagreements=advice.line != point.better or (shows_nothing and advise(reached.view()).chance != point.after),
        reasons=bool(point.why and (point.why.cause or point.why.cards)),
        proofs=bool(lost),
        false_proofs=any(solve(each, 1).verdict is Verdict.WINNABLE for each in lost),
    )


def with_next(table, place, card):
    reserve = list(table.reserve)
    other = reserve.index(card)
    reserve[place], reserve[other] = reserve[other], reserve[place]
    return replace(table, reserve=tuple(reserve))


def steepest_fall_is_unmarked(review):
    fall, end = max(((one[1] - other[1], other[0]) for one, other in pairwise(review.chances)), default=(0, 0))
    return fall >= 0.1 and not any(point.move <= end <= point.last for point in review.points)


def games_of(player):
    """That player's third of the deals, reviewed."""
    share = -(-GAMES // len(SLIPS))
    first = share * list(SLIPS).index(player)
    deals = islice(seeded_deals(CANFIELD, "agreement"), first, min(GAMES, first + share))
    games = on_every_core(reviewed, [(deal, player) for deal in deals])
    tally = sum((tally for tally, _, _ in games), Counter())
    accuracy = fmean(accuracy for _, accuracy, _ in games if accuracy is not None)
    detail = f"in {len(games)} games; {tally['large']} of 10 points or more; {tally['detours']} detours"
    report(f"mistakes, {player}", tally["mistakes"], detail=f"{detail}; mean accuracy {accuracy:.0f}%")
    return games


def report_share(measure, some, every, at_least):
    if every:
        report(measure, 100 * some / every, at_least=at_least, detail=f"{some:d} of {every}")


def report_games(games):
    tally, seconds = sum((tally for tally, _, _ in games), Counter()), [seconds for _, _, seconds in games]
    report("mistakes that the coach would play", tally["coachs_own"], at_most=0)
    report_share("% of points within 10 of the coach's chance", tally["near"], tally["points"], at_least=95)
    report("disagreements of text, chart and coach", tally["disagreements"], at_most=0)
    report_share("% of mistakes whose verified reason names a card", tally["reasons"], tally["mistakes"], at_least=80)
    report(
        "claims of being stuck that the solver wins", tally["false_proofs"], at_most=0, detail=f"of {tally['proofs']}"
    )
    report("worst CPU seconds", max(seconds), at_most=15, detail=f"median {median(seconds):.1f}")


def plain():
    report_games(games_of("plain"))


def slips():
    report_games(games_of("coached with slips"))


def coached():
    report_games(games_of("coached"))


def canfield():
    report_games([game for player in SLIPS for game in games_of(player)])


def variants():
    for variant, count in OTHER_VARIANTS.items():
        games = on_every_core(reviewed, [(deal, "plain") for deal in islice(seeded_deals(variant, "review"), count)])
        tally = sum((tally for tally, _, _ in games), Counter())
        detail = f"{tally['mistakes']} mistakes in {count} plain games, {tally['disagreements']} disagreements"
        report(f"{variant.id}: worst CPU seconds", max(each for _, _, each in games), at_most=15, detail=detail)


def proofread(task):
    """The sentences that were checked in one game, and its faults. A plain player plays cards on the first pass."""
    deal, player = task
    commands = as_commands(play(deal.table, player)[0], random.Random(0))

    async def answers(folder):
        async with open_store(f"{folder}/games.db") as store:
            world, every = World(store), 1 + len(commands) // MOST_ADVICE_READ
            return await advice_along(world, deal, commands, every) + await review_pages(world, deal, commands)

    with tempfile.TemporaryDirectory() as folder:
        return faults_in(asyncio.run(answers(folder)))


def sentences():
    for variant, count in PROOFREAD.items():
        deals = islice(seeded_deals(variant, "sentences"), count)
        games = on_every_core(proofread, list(zip(deals, cycle(["plain", "plain", "coached with slips"]))))
        faults = [(kind, number, text) for number, (_, found) in enumerate(games) for kind, text in found]
        kinds, detail = (
            Counter(kind for kind, _, _ in faults),
            f"of {sum(each for each, _ in games):,} in {count} games",
        )
        report(f"{variant.id}: false sentences", kinds["false"], at_most=0, detail=detail)
        report(f"{variant.id}: sentences with a fact that no rule reads", kinds["unread"], at_most=0)
        for kind, number, text in faults:
            print(f"    {kind} in game {number}, {text}")


def run():
    canfield()
    variants()
    sentences()
