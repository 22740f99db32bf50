"""The shipped puzzles: a proof of each, their speed, what the buttons give away, and a simulation of ratings."""

import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from operator import itemgetter
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory

from benchmarks.common import on_every_core, percentile, report
from bot.engine.variants import CANFIELD, KLONDIKE
from bot.play.display.offers import offers_for
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import card_moves, read_puzzle
from bot.puzzles.supply import PUZZLE_VARIANTS, set_file, set_of, shipped
from bot.store.store import open_store
from tests.rigs.puzzle_league import careers
from tests.rigs.puzzle_proof import flaw_in
from tests.rigs.world import World

PLAYERS, SETTLING, AFTER = 500, 30, 30
MOST_PRESSES, PRESSES = 20, 200


def supply():
    puzzles = [read_puzzle(entry.text) for entry in shipped()]
    for variant in PUZZLE_VARIANTS.values():
        entries, size = set_of(variant), len(set_file(variant).read_bytes())
        kinds = Counter(kind for entry in entries for kind in entry.tags)
        target = {CANFIELD: 3_000, KLONDIKE: 1_000}.get(variant)
        report(f"{variant.id}: puzzles shipped", len(entries), at_least=target, detail=str(dict(kinds.most_common())))
        report(f"{variant.id}: bytes", size, at_most=1_000_000)
        lengths = Counter(puzzle.length for puzzle in puzzles if puzzle.table.variant is variant)
        print("  by length:", dict(sorted(lengths.items())))
    flaws = zip(puzzles, on_every_core(flaw_in, puzzles), strict=True)
    flawed = [f"{puzzle.id}: {flaw}" for puzzle, flaw in flaws if flaw]
    report("not proved by the search without pruning", len(flawed), at_most=0, detail="; ".join(flawed))


def moves_on(table):
    """In the order of the buttons."""
    return [offer.moves for offer in offers_for(replace(table.view(), hides_hints=True))]


def solved_by(puzzle, choose):
    table, made, state = puzzle.table, (), State.OPEN
    while state is State.OPEN and card_moves(made) < MOST_PRESSES:
        moves = choose(moves_on(table))
        state, table, made = judge(puzzle, made, moves).state, table.play_all(moves), made + moves
    return state is State.SOLVED


def guesses_at(puzzle):
    right = [judge(puzzle, (), moves).state is not State.MISSED for moves in moves_on(puzzle.table)]
    by_chance = solved_by(puzzle, random.Random(puzzle.id).choice)
    return right[0], mean(right), solved_by(puzzle, itemgetter(0)), by_chance


def buttons():
    guesses = on_every_core(guesses_at, [read_puzzle(entry.text) for entry in shipped()])
    first, any_move, all_first, all_random = zip(*guesses, strict=True)
    for name, pressed, chance in (("is no miss", first, any_move), ("every time solves it", all_first, all_random)):
        gains = [each - other for each, other in zip(pressed, chance, strict=True)]
        errors = mean(gains) / stdev(gains) * len(gains) ** 0.5
        detail = f"{mean(pressed):.1%}, and by chance {mean(chance):.1%}"
        report(f"the first button {name}: standard errors over chance", errors, at_most=2, detail=detail)


async def speed():
    """Through the service and SQLite, with the picture. Each `puzzle` chooses a new one."""
    seconds = defaultdict(list)
    with TemporaryDirectory() as folder:
        async with open_store(f"{folder}/games.db") as store:
            player = World(store).player(7)
            await player.say("new")
            for _ in range(PRESSES):
                for command in ("table", "draw", "puzzle", "resign"):
                    began = time.perf_counter()
                    await player.draft(await player.say(command))
                    seconds[command].append(time.perf_counter() - began)
    new, press = median(seconds["puzzle"]), median(seconds["draw"])
    detail = f"{new * 1000:.1f} ms and {press * 1000:.1f} ms; the very first, {seconds['puzzle'][0] * 1000:.0f} ms"
    report("a new puzzle, as a multiple of a press", new / press, at_most=1, detail=detail)


def simulation():
    rng = random.Random(0)
    players = list(careers([rng.uniform(1_300, 2_600) for _ in range(PLAYERS)], SETTLING + AFTER, seed=1))
    for count in (10, SETTLING, SETTLING + AFTER):
        errors = [abs(player.ratings[count - 1] - player.truth) for player in players]
        detail = f"nine in ten within {percentile(errors, 0.9):.0f}"
        target = 100 if count == SETTLING else None
        report(f"simulated: median error after {count} puzzles", round(median(errors)), at_most=target, detail=detail)
    report("simulated: share solved after that", mean(mean(player.solved[SETTLING:]) for player in players))


async def run():
    await speed()
    supply()
    buttons()
    simulation()
