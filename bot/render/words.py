"""The table in words: alt text for pictures, and the text table that can replace them."""

import itertools
from collections.abc import Callable

from bot.engine.cards import RANK_LABELS, RANK_NAMES, Card, Cards
from bot.engine.moves import pile_name
from bot.engine.view import View

ALT_TEXT_LIMIT = 1024


def alt_text(view: View) -> str:
    """Every card by name; when that won't fit, long piles by their ends."""
    for longest in (view.variant.cards, 4):
        text = " ".join(_sentences(view, lambda card: card.name, longest))
        if len(text) <= ALT_TEXT_LIMIT:
            return text
    return " ".join(_sentences(view, str, 4))


def text_table(view: View) -> str:
    """One pile a line, with no columns to line up, so that a screen reader takes it in order."""
    return "\n".join(_sentences(view, str, view.variant.cards))


def _sentences(view: View, name: Callable[[Card], str], longest: int) -> list[str]:
    base = (RANK_LABELS if name is str else RANK_NAMES)[view.base]
    heading = f"{view.variant.name}, base {base}, {view.home} of {view.variant.cards} home."
    if view.won:
        return [heading, "The game is won."]
    tops = [(card, len(list(copies))) for card, copies in itertools.groupby(view.foundation_tops())]
    foundations = ", ".join(name(card) + (f" ×{copies}" if copies > 1 else "") for card, copies in tops)
    waste = "empty"
    if view.waste:
        beneath = f", over {' and '.join(map(name, view.waste[-2::-1]))}" if len(view.waste) > 1 else ""
        waste = f"{name(view.waste[-1])} on top{beneath}"
    return [
        heading,
        f"Foundations: {foundations or 'empty'}.",
        f"Stock: {view.stock_count}. Waste: {waste}.",
        f"Reserve: {view.reserve_count}{f', {name(view.reserve_top)} on top' if view.reserve_top else ''}.",
        *(f"{pile_name(index)}: {_pile(cards, name, longest)}." for index, cards in enumerate(view.tableau)),
    ]


def _pile(cards: Cards, name: Callable[[Card], str], longest: int) -> str:
    if len(cards) > longest:
        return f"{len(cards)} cards, {name(cards[0])} down to {name(cards[-1])}"
    return ", ".join(map(name, cards)) or "empty"
