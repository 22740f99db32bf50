"""Finds the saved games that have the same cards as a deal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Row

from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.errors import Refusal
from bot.engine.likeness import looks_like


def with_same_cards(games: Sequence[Row[*tuple[Any, ...]]], deal: Deal | None) -> list[Row[*tuple[Any, ...]]]:
    """Each row needs the column `cards`. A disguised copy, such as one with the suits exchanged, counts too."""
    copies = []
    for row in games:
        with suppress(ValueError, LookupError, Refusal):  # A damaged game is set aside when it is next opened.
            if deal and looks_like(deal.variant, deal.deck, read_cards(str(row.cards))):
                copies.append(row)
    return copies
