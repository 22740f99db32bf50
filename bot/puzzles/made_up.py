"""Tables of kinds that real games seldom reach.

A newcomer needs a table with little to look at. A game of several decks needs a stock short enough to fit in the
picture. And an ending in which only one move wins hardly ever comes up.
"""

import random
from dataclasses import replace
from typing import NamedTuple

from bot.engine.cards import RANKS, Card, Suit
from bot.engine.rules import built_on
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.search.position import position_of
from bot.search.ways import Ways


class Size(NamedTuple):
    """In cards."""

    hidden: int  # in the reserve, or face down
    stock: int  # at most
    built: int  # at most, on top of each pile's first card


_ENDING = Size(hidden=2, stock=20, built=8)
_SWAPS, _MOST_MOVES, _ENOUGH_LOSSES = 150, 7, 3
_HOPELESS = -10


def made_up_table(variant: Variant, size: Size, seed: str) -> Table:
    """Its stock has just been drawn to the end."""
    rng = random.Random(seed)
    base = rng.randrange(RANKS) if variant.base is None else variant.base
    heights = [[RANKS] * variant.decks for _ in Suit]
    cards: list[Card] = []
    while len(cards) < size.hidden + size.stock + variant.piles:
        _take_from_home(heights, base, cards, rng)
    rng.shuffle(cards)
    piles = [[cards.pop()] for _ in range(variant.piles)]
    for pile in rng.choices(piles, k=size.built):
        if fitting := [card for card in cards if card in built_on(variant, base, pile[-1])]:
            cards.remove(fitting[0])
            pile.append(fitting[0])
    hidden, waste = cards[: size.hidden], cards[size.hidden :]
    face_down: list[list[Card]] = [[] for _ in piles]
    for card in hidden if variant.staircase else ():
        rng.choice([under for at, under in enumerate(face_down) if len(under) < at]).append(card)
    return Table(
        variant,
        base,
        stock=(),
        waste=tuple(waste),
        reserve=tuple(hidden) if variant.reserve else (),
        tableau=tuple(map(tuple, piles)),
        foundations=tuple(tuple(sorted(suit, reverse=True)) for suit in heights),
        stock_seen=True,
        face_down=tuple(map(tuple, face_down)),
        turnovers=variant.turnovers,
    )


def tight_ending(variant: Variant, seed: str, wins: Ways) -> Table:
    """An ending whose stock cards have been swapped about, for as long as that left fewer good moves."""
    rng, table = random.Random(seed), made_up_table(variant, _ENDING, seed)
    best = _tightness(table, wins)
    for _ in range(_SWAPS if best >= -1 else 0):
        waste = list(table.waste)
        one, other = rng.sample(range(len(waste)), 2)
        waste[one], waste[other] = waste[other], waste[one]
        if (tightness := _tightness(swapped := replace(table, waste=tuple(waste)), wins)) >= best:
            table, best = swapped, tightness
        if best == _ENOUGH_LOSSES:
            break
    return table


def _tightness(table: Table, wins: Ways) -> int:
    """A point for each of the first few moves that lose, less a point for each move beyond the first that doesn't."""
    position = position_of(table)
    if not 2 <= len(steps := position.steps()) <= _MOST_MOVES:
        return _HOPELESS
    losing = sum(wins.is_dead_end(position.after(step)) for step in steps)
    return min(losing, _ENOUGH_LOSSES) - (len(steps) - losing - 1) if losing < len(steps) else 0


def _take_from_home(heights: list[list[int]], base: int, cards: list[Card], rng: random.Random) -> None:
    suit = rng.choice(list(Suit))
    copy = rng.randrange(len(heights[suit]))
    if heights[suit][copy] > 1:
        heights[suit][copy] -= 1
        cards.append(Card((base + heights[suit][copy]) % RANKS, suit))
