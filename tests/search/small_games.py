"""Games that are small enough to search to the end, and two searches that skip nothing."""

import random
from dataclasses import replace

from bot.engine.cards import ACE, ONE_DECK, RANKS, Suit
from bot.engine.table import Table
from bot.search.habits import Habit
from bot.search.native import core
from bot.search.position import position_of
from bot.search.steps import StepKind


def small_table(variant, seed, ranks, buried, piles):
    """A deal of the last few ranks alone. The others are home.

    `buried` cards go into the reserve, or face down under the piles if the game has no reserve.
    """
    rng = random.Random(seed)
    base = rng.randrange(RANKS) if variant.base is None else variant.base
    cards = [card for card in ONE_DECK * variant.decks if (card.rank - base) % RANKS >= RANKS - ranks]
    rng.shuffle(cards)
    tops, under, talon = cards[:piles], tuple(cards[piles : piles + buried]), tuple(cards[piles + buried :])
    waste = rng.randrange(len(talon) + 1) // 2
    return Table(
        replace(variant, piles=piles),
        base,
        talon[waste:],
        talon[:waste],
        under if variant.reserve else (),
        tuple((card,) for card in tops),
        ((RANKS - ranks,) * variant.decks,) * len(Suit),
        face_down=tuple(() if variant.reserve else under[pile::piles] for pile in range(piles)),
        turnovers=None if variant.passes is None else rng.randrange(variant.passes),
    )


def circling_table(variant, seed):
    """Two piles, one of which goes right round the circle. For a game that builds in any suit."""
    rng = random.Random(seed)
    heights = [0, rng.randrange(2, 8), rng.randrange(6, 12), RANKS]
    cards = [card for card in ONE_DECK if card.rank >= heights[card.suit]]
    rng.shuffle(cards)
    first, run = rng.randrange(RANKS), []
    for place in range(RANKS + rng.randrange(3)):
        if not (fitting := [card for card in cards if card.rank == (first - place) % RANKS]):
            break
        run.append(fitting[0])
        cards.remove(fitting[0])
    return Table(
        replace(variant, piles=2),
        ACE,
        (),
        tuple(cards[4:]),
        tuple(cards[1:4]),
        (tuple(run), (cards[0],)),
        tuple((height,) for height in heights),
        face_down=((), ()),
        turnovers=0,
    )


def with_piles(table, piles):
    """A written-out table, cut down to its first piles."""
    variant = replace(table.variant, piles=piles)
    return replace(table, variant=variant, tableau=table.tableau[:piles], face_down=table.face_down[:piles])


def engine_wins(start, most=3000):
    """Tries every move that the engine allows. None if there are too many tables."""
    met, waiting = {start}, [start]
    while waiting and len(met) < most:
        table = waiting.pop()
        if table.won:
            return True
        following = [
            replace(table.play(move), stock_seen=False, taken_back=frozenset()) for move in table.legal_moves()
        ]
        waiting += sorted((each for each in following if each not in met), key=lambda each: each.home)
        met.update(following)
    return None if waiting else False


_TRIES_EVERYTHING = Habit(tuple(StepKind), nearest_first=False, second_thoughts=10**9)


def unpruned_wins(table, most=20_000):
    """Tries every step of the core. It is hundreds of times as fast as `engine_wins`, but trusts the core's moves."""
    player = core.PlainPlayer(core.Board(position_of(table), 2_000), _TRIES_EVERYTHING, most)
    return player.wins() or (False if player.tried_everything() else None)
