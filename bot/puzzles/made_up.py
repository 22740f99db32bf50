"""Tables of kinds that real games seldom reach.

A newcomer needs a table with little to look at. A game of several decks needs a stock short enough to fit in the
picture. And an ending in which only one move wins hardly ever comes up.
"""

import random
from collections.abc import Iterator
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


_ENDING, _SWAPS = Size(hidden=2, stock=22, built=8), 400


def made_up_table(variant: Variant, size: Size, seed: str, base: int | None = None) -> Table:
    """Its stock has just been drawn to the end."""
    rng = random.Random(seed)
    if base is None:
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


def tight_endings(variant: Variant, seed: str, wins: Ways) -> Iterator[Table]:
    """Endings that would be dead ends if two of their stock cards changed places."""
    rng, lost = random.Random(seed), made_up_table(variant, _ENDING, seed)
    if not wins.is_dead_end(position := position_of(lost)):
        return
    for _ in range(_SWAPS):
        talon = bytearray(position.talon)
        one, other = rng.sample(range(len(talon)), 2)
        talon[one], talon[other] = talon[other], talon[one]
        if wins.is_dead_end(swapped := position._replace(talon=bytes(talon))):
            position = swapped
        else:
            yield replace(lost, waste=tuple(map(position.card, talon)))


def _take_from_home(heights: list[list[int]], base: int, cards: list[Card], rng: random.Random) -> None:
    suit = rng.choice(list(Suit))
    copy = rng.randrange(len(heights[suit]))
    if heights[suit][copy] > 1:
        heights[suit][copy] -= 1
        cards.append(Card((base + heights[suit][copy]) % RANKS, suit))
