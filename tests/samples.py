"""The recorded games and deals in tests/data."""

import json
from pathlib import Path

from bot.engine.cards import read_cards
from bot.engine.table import Table
from bot.engine.variants import VARIANTS

DATA = Path(__file__).parent / "data"


def records(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


GAMES, WINS, DEALS = records("games"), records("wins"), records("deals")


def dealt(record):
    return Table.deal(VARIANTS[record["variant"]], read_cards(record["deck"]))


def first_win(variant):
    return next(win for win in WINS if win["variant"] == variant)
