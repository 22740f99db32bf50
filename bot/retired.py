"""Released functions that the project no longer calls. `bot.aliases` serves them under their old paths."""

from typing import Any

from bot.engine.cards import Card
from bot.engine.moves import Move
from bot.engine.rules import rank_wanted_on
from bot.engine.table import Table
from bot.notation.narration import deeds_of, told
from bot.preferences import Preferences


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def wanted_on(top: Card) -> str:
    return f"a {'black' if top.is_red else 'red'} {rank_wanted_on(top)}"


def narrate(table: Table, moves: list[Move]) -> tuple[Table, list[str]]:
    table, deeds = deeds_of(table, moves)
    return table, [str(told(deed)) for deed in deeds]


def read_preferences(row: Any) -> Preferences:
    return Preferences.read(row._mapping)
