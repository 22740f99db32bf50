"""Positions for tests: the recorded games and deals in tests/data, written-out tables, and random ones."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, islice
from pathlib import Path

from hypothesis import strategies as st

from bot.engine.cards import RANK_CODES, read_cards
from bot.engine.deals import Deal, shuffle
from bot.engine.moves import read_move
from bot.engine.table import Table, foundations_under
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


def table(*piles, base="A", reserve="", waste="", stock="", home="", seen=False, variant="canfield", turnovers=None):
    """A position written out. Cards may be missing.

    `home` holds the top card of each started foundation. In a pile, the cards before a colon are face down.
    """
    rules, base_rank = VARIANTS[variant], RANK_CODES.index(base)
    parts = [pile.rpartition(":") for pile in piles + ("",) * (rules.piles - len(piles))]
    return Table(
        rules,
        base_rank,
        *map(read_cards, (stock, waste, reserve)),
        tuple(read_cards(face_up) for _, _, face_up in parts),
        foundations_under(read_cards(home), base_rank, rules.decks),
        seen,
        face_down=tuple(read_cards(face_down) for face_down, _, _ in parts),
        turnovers=rules.turnovers if turnovers is None else turnovers,
    )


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
    under_reserve = 0 if position.variant.open_reserve else len(position.reserve[:-1])
    hidden = [*position.reserve[:under_reserve], *(() if position.stock_seen else position.stock)]
    hidden += chain(*position.face_down)
    rng.shuffle(hidden)
    cards = iter(hidden)
    return replace(
        position,
        reserve=(*islice(cards, under_reserve), *position.reserve[under_reserve:]),
        face_down=tuple(tuple(islice(cards, len(pile))) for pile in position.face_down),
        stock=position.stock if position.stock_seen else tuple(cards),
    )
