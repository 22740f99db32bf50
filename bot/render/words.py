"""The table in words: alt text for pictures, and the text table that can replace them."""

import itertools
from collections.abc import Callable

from bot.engine.cards import RANK_LABELS, RANK_NAMES, Card, Cards
from bot.engine.moves import pile_name
from bot.engine.view import View
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, all_of, joined, lines, msg, plural, translate, verbatim

_Namer = Callable[[Card], Message]


def alt_text(view: View, locale: str = ENGLISH, longest: int = 1024) -> str:
    """Every card by name; when that is over `longest` characters, long piles by their ends."""
    for longest_pile in (view.variant.cards, 4):
        text = translate(joined(_sentences(view, lambda card: card.name, longest_pile)), locale)
        if len(text) <= longest:
            return text
    return translate(joined(_sentences(view, verbatim, 4)), locale)


def text_table(view: View) -> Message:
    """One pile a line, with no columns to line up, so that a screen reader takes it in order."""
    return lines(*_sentences(view, verbatim, view.variant.cards))


def _sentences(view: View, name: _Namer, longest_pile: int) -> list[Message]:
    heading = msg(
        "{game}, base {rank}, {home} of {cards} home.",
        game=view.variant.name,
        rank=(RANK_LABELS if name is verbatim else RANK_NAMES)[view.base],
        home=view.home,
        cards=view.variant.cards,
    )
    if view.won:
        return [heading, msg("The game is won.")]
    return [
        heading,
        _foundations(view, name),
        joined([msg("Stock: {number}.", number=view.stock_count), _waste(view, name)]),
        _reserve(view, name),
        *(_pile(pile_name(index), cards, name, longest_pile) for index, cards in enumerate(view.tableau)),
    ]


def _foundations(view: View, name: _Namer) -> Message:
    tops = [(card, len(list(copies))) for card, copies in itertools.groupby(view.foundation_tops())]
    cards = joined((joined([name(card), f"×{copies}" if copies > 1 else ""]) for card, copies in tops), ", ")
    return msg("Foundations: {cards}.", cards=cards) if tops else msg("Foundations: empty.")


def _waste(view: View, name: _Namer) -> Message:
    if not view.waste:
        return msg("Waste: empty.")
    top, *beneath = map(name, reversed(view.waste))
    if not beneath:
        return msg("Waste: {top} on top.", top=top)
    return msg("Waste: {top} on top, over {cards}.", top=top, cards=all_of(beneath))


def _reserve(view: View, name: _Namer) -> Message:
    if not view.reserve_top:
        return msg("Reserve: 0.")
    return msg("Reserve: {number}, {top} on top.", number=view.reserve_count, top=name(view.reserve_top))


def _pile(pile: str, cards: Cards, name: _Namer, longest: int) -> Message:
    if not cards:
        return msg("{pile}: empty.", pile=pile)
    if len(cards) <= longest:
        return joined([f"{pile}: ", joined(map(name, cards), ", "), "."], "")
    return plural(
        "{pile}: {count} card, {bottom} down to {top}.",
        "{pile}: {count} cards, {bottom} down to {top}.",
        len(cards),
        pile=pile,
        bottom=name(cards[0]),
        top=name(cards[-1]),
    )
