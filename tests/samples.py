"""Positions for tests: the recorded games and deals in tests/data, written-out tables, and random ones."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path

from hypothesis import strategies as st

from bot.engine.cards import RANK_CODES, Suit, read_cards
from bot.engine.deals import Deal, shuffle
from bot.engine.moves import read_move
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from tests.rigs.plain import best_moves

DATA = Path(__file__).parent / "data"


def records(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


GAMES, WINS, DEALS = records("games"), records("wins"), records("deals")


def dealt(record):
    return Table.deal(VARIANTS[record["variant"]], read_cards(record["deck"]))


def first_win(variant):
    return next(win for win in WINS if win["variant"] == variant)


def deal_of(record):
    return Deal(VARIANTS[record["variant"]], read_cards(record["deck"]))


def fit_for_a_daily():
    """The coach wins it, and habit doesn't."""
    return Deal.from_seed(VARIANTS["canfield"], "BMEF7FYS3C")


def first_deal(variant, verdict):
    return next(deal for deal in DEALS if (deal["variant"], deal["verdict"]) == (variant, verdict))


def chained(steps, size=100):
    """Steps as lines short enough to type."""
    return [", ".join(steps[start : start + size]) for start in range(0, len(steps), size)]


def table(*piles, base="A", reserve="", waste="", stock="", home="", seen=False, variant="canfield"):
    """A position written out. `home` holds the top card of each started foundation. Cards may be missing."""
    rules, base_rank = VARIANTS[variant], RANK_CODES.index(base)
    heights = [[(card.rank - base_rank) % 13 + 1 for card in read_cards(home) if card.suit is suit] for suit in Suit]
    foundations = tuple(tuple(sorted(each + [0] * (rules.decks - len(each)), reverse=True)) for each in heights)
    tableau = tuple(map(read_cards, piles + ("",) * (rules.piles - len(piles))))
    return Table(rules, base_rank, *map(read_cards, (stock, waste, reserve)), tableau, foundations, seen)


def wander(start, rng, steps):
    """The tables of a random walk that mostly follows the plain player, so that it gets somewhere."""
    for _ in range(steps):
        yield start
        moves = best_moves(start.view()) if rng.random() < 0.8 else start.legal_moves()
        if start.won or not moves:
            return
        start = start.play(rng.choice(moves))


@st.composite
def reachable_tables(draw):
    """Any variant, from the deal to the last cards, with the odd moves that only people make."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    if draw(st.booleans()):
        start = Table.deal(variant := rng.choice([*VARIANTS.values()]), shuffle(str(rng.random()), variant.decks))
    else:
        start = rng.choice(tables_of_win(rng.randrange(len(WINS)))[:-1])
    return [each for each in wander(start, rng, draw(st.integers(1, 120))) if not each.won][-1]


@cache
def tables_of_win(index):
    return list(accumulate(map(read_move, WINS[index]["line"]), Table.play, initial=dealt(WINS[index])))


def with_hidden_cards_shuffled(position, rng):
    """A table that looks the same to the player."""
    hidden = [*position.reserve[:-1], *(() if position.stock_seen else position.stock)]
    rng.shuffle(hidden)
    under_reserve = len(position.reserve[:-1])
    return replace(
        position,
        reserve=(*hidden[:under_reserve], *position.reserve[-1:]),
        stock=position.stock if position.stock_seen else tuple(hidden[under_reserve:]),
    )
