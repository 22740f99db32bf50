"""A table as one line of text, so that loading a game need not replay it."""

from bot.engine.cards import read_cards, write_cards
from bot.engine.table import Table
from bot.engine.variants import Variant


def write_snapshot(table: Table) -> str:
    numbers = (
        (table.base, int(table.stock_seen)),
        sorted(table.taken_back),
        *table.foundations,
    )
    piles = (table.stock, table.waste, table.reserve, *table.tableau)
    return "/".join(" ".join(map(str, group)) for group in numbers) + "|" + "/".join(map(write_cards, piles))


def read_snapshot(variant: Variant, text: str) -> Table:
    numbers, piles = text.split("|")
    (base, seen), taken_back, *foundations = (tuple(map(int, group.split())) for group in numbers.split("/"))
    stock, waste, reserve, *tableau = map(read_cards, piles.split("/"))
    return Table(
        variant, base, stock, waste, reserve, tuple(tableau), tuple(foundations), bool(seen), frozenset(taken_back)
    )
