"""The review: whether it agrees with the coach, what it finds in games of mixed skill, and its CPU time.

Each part runs alone, as in `make bench ARGS=review.sentences`:

- `canfield` is `plain`, `slips` and `coached` together.
- `variants` compares the CPU time of every other game's review with Canfield's.
- `sentences` checks every card, pile and number that the coach and the review mention against the real deal.
- `mid_plan` asks the coach after every move, and compares its answers with the review's.
- `mistake_chances` has the coach play on from mistakes, to see whether it wins as often as the review said it would.
- `next_card` compares a position's chance with the mean of the chances one card later.

The last two save each result as they go. Run again, they carry on where they stopped, unless the coach has changed.
"""

import asyncio
import random
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import count, cycle, islice, pairwise
from statistics import fmean, median

from benchmarks.common import on_every_core, report, saved_results, seeded_deals
from bot.coach.advice import advise
from bot.coach.decision import moves_for
from bot.coach.refuting import Evidence
from bot.coach.selfplay import coached_game
from bot.engine.cards import write_cards
from bot.engine.history import History, read_line, write_line
from bot.engine.moves import DRAW
from bot.engine.position import read_position, write_position
from bot.engine.rules import legal_transfers
from bot.engine.variants import CANFIELD, KLONDIKE, STRICT, VARIANTS
from bot.review.build import Played, review_of
from bot.review.evaluation import Evaluator
from bot.review.notes import Notes
from bot.review.opinions import Opinions
from bot.review.points import PointKind
from bot.review.replay import Replay
from bot.search.position import seen_position
from bot.search.solver import Verdict, solve
from bot.store.store import open_store
from tests.rigs.plain import play_plainly
from tests.rigs.proofreading import as_commands, everything_said, faults_in
from tests.rigs.world import World
from tests.samples import with_hidden_cards_shuffled

# None of these deals had a part in tuning.
GAMES = 200
GAMES_TIMED = 10  # of each variant
PROOFREAD = dict.fromkeys(VARIANTS.values(), 6) | {CANFIELD: 60, KLONDIKE: 30, STRICT: 12}
MISTAKES, RESHUFFLES = 100, 60
GAMES_ASKED_THROUGH, GAMES_A_CARD_LATER = 6, 30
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
    report("median CPU seconds", median(seconds), at_most=0.43)
    report("worst CPU seconds", max(seconds), at_most=2.6)


def plain():
    report_games(games_of("plain"))


def slips():
    report_games(games_of("coached with slips"))


def coached():
    report_games(games_of("coached"))


def canfield():
    report_games([game for player in SLIPS for game in games_of(player)])


def variants():
    """Canfield comes first. Half of the games are plain, and half are coached with slips."""
    medians = {}
    for variant in VARIANTS.values():
        deals = islice(seeded_deals(variant, "review"), GAMES_TIMED)
        games = on_every_core(reviewed, list(zip(deals, cycle(["plain", "coached with slips"]))))
        tally, seconds = sum((tally for tally, _, _ in games), Counter()), [seconds for _, _, seconds in games]
        medians[variant] = median(seconds)
        detail = (
            f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s; "
            f"{tally['mistakes']} mistakes, {tally['disagreements']} disagreements"
        )
        ratio = medians[variant] / medians[CANFIELD]
        report(f"{variant.id}: median CPU, as a multiple of Canfield's", ratio, at_most=2, detail=detail)


def proofread(task):
    """The sentences that were checked in one game, and its faults. A plain player plays cards on the first pass."""
    deal, player = task
    commands = as_commands(play(deal.table, player)[0], random.Random(0))

    async def answers(folder):
        async with open_store(f"{folder}/games.db") as store:
            return await everything_said(World(store), deal, commands, MOST_ADVICE_READ)

    with tempfile.TemporaryDirectory() as folder:
        return faults_in(asyncio.run(answers(folder)))


def sentences():
    for variant, how_many in PROOFREAD.items():
        deals = islice(seeded_deals(variant, "sentences"), how_many)
        games = on_every_core(proofread, list(zip(deals, cycle(["plain", "plain", "coached with slips"]))))
        faults = [(kind, number, text) for number, (_, found) in enumerate(games) for kind, text in found]
        kinds = Counter(kind for kind, _, _ in faults)
        detail = f"of {sum(each for each, _ in games):,} in {how_many} games"
        report(f"{variant.id}: false sentences", kinds["false"], at_most=0, detail=detail)
        report(f"{variant.id}: sentences with a fact that no rule reads", kinds["unread"], at_most=0)
        for kind, number, text in faults:
            print(f"    {kind} in game {number}, {text}")


def asked_through(deal):
    """For each answer given in the middle of a plan: whether the review has the same chance and the same moves."""
    history, notes, memo, answers = History.begin(deal), Notes(), "", {}
    while not history.table.won and (advice := advise(history.table.view(), memo)).line:
        if memo and advice.memo == memo:
            answers[history.move_count] = advice.chance, advice.line
        notes, memo = notes.with_help(history, advice.line, advice.memo), advice.memo
        history = history.play(advice.line[:1])
    replay = Replay.of(history)
    evaluator, agreed = Evaluator(replay, notes), []
    for played, answer in answers.items():
        decision = evaluator.at(played)
        agreed.append(answer == (decision.chance, moves_for(seen_position(replay[played].view()), decision)))
    return agreed


def mid_plan():
    games = on_every_core(asked_through, islice(seeded_deals(CANFIELD, "mid-plan"), GAMES_ASKED_THROUGH))
    agreed = [each for game in games for each in game]
    report(
        "answers in mid-plan that the review differs from", agreed.count(False), at_most=0, detail=f"of {len(agreed)}"
    )


def mistakes_in_game(number):
    """Each mistake's position, its moves, and the chance that the review says it left."""
    history = History.begin(next(islice(seeded_deals(CANFIELD, "mistakes"), number, None)))
    moves, _ = play(history.table, "coached with slips" if number % 3 == 2 else "plain")
    points = (point for point in review_of(Played(history.play(moves))).points if point.kind is PointKind.MISTAKE)
    return [(write_position(point.table), write_line(point.played), point.after) for point in points]


def share_won_after(mistake):
    """How often the coach wins after this mistake, when the cards that were hidden before it are shuffled again."""
    position, played, reshuffles = mistake
    rng, opinions, wins = random.Random(position), Opinions(), 0
    for _ in range(reshuffles):
        table = with_hidden_cards_shuffled(read_position(position), rng).play_all(read_line(played))
        while not table.won and (plan := opinions.plan(seen_position(table.view()))):
            table = table.play_all(plan)
        wins += table.won
    return wins / reshuffles


def mistake_chances():
    mistakes, numbers = [], count()
    while len(mistakes) < MISTAKES:
        mistakes += [each for game in saved_results(mistakes_in_game, islice(numbers, 4)) for each in game]
    del mistakes[MISTAKES:]
    shares = saved_results(share_won_after, [(position, played, RESHUFFLES) for position, played, _ in mistakes])
    gaps = [100 * (share - stated) for share, (_, _, stated) in zip(shares, mistakes, strict=True)]
    detail = f"of {len(gaps)}; the coach wins {fmean(gaps):+.1f} points more than stated on average"
    near = sum(abs(gap) <= 15 for gap in gaps)
    report("% of mistakes whose chance is within 15 of the share won", 100 * near / len(gaps), at_least=96)
    report("mistakes whose chance is off by 30 or more", sum(abs(gap) >= 30 for gap in gaps), at_most=0, detail=detail)
    for gap, (position, played, stated) in zip(gaps, mistakes, strict=True):
        if abs(gap) > 15:
            print(f"    stated {stated:.0%}, off by {gap:+.0f}: {played} from {position}")


def gaps_a_card_later(number):
    """For each plan of a coached game: the mean chance over every card that it could turn up, less its own chance."""
    table, gaps = next(islice(seeded_deals(CANFIELD, "next-card"), number, None)).table, []
    for turn in coached_game(table):
        hidden = turn.table.reserve
        if table.stock_seen and len(table.reserve) > len(hidden) > 1 and not turn.decision.gave_up:
            later = [advise(with_next(turn.table, -1, card).view()).chance for card in hidden]
            gaps.append(100 * (fmean(later) - turn.decision.chance))
        table = turn.table
    return gaps


def next_card():
    gaps = [gap for game in saved_results(gaps_a_card_later, range(GAMES_A_CARD_LATER)) for gap in game]
    sizes = list(map(abs, gaps))
    detail = f"{len(gaps)} positions; the later chances are {fmean(gaps):+.1f} higher; worst {max(sizes):.0f}"
    report("mean points between a chance and the mean a card later", fmean(sizes), detail=detail)
    report("% of those gaps that are within 10 points", 100 * sum(size <= 10 for size in sizes) / len(sizes))


def run():
    canfield()
    variants()
    sentences()
    mid_plan()
    mistake_chances()
    next_card()
