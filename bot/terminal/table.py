"""The table in coloured text."""

import itertools

from rich.text import Text

from bot.engine.cards import RANK_LABELS, Card, Suit
from bot.engine.moves import Area, pile_name
from bot.engine.seen import SeenCard, part_of_stock
from bot.engine.stock import turnovers_left
from bot.engine.view import View
from bot.play.screens import Board
from bot.preferences import Preferences
from bot.render.marks import Marks
from bot.render.seen_stock import panel_title
from bot.render.words import known_cards
from bot.text.messages import NOTHING, joined, msg, msg_as, translate

_COLUMN = 7
_GROUPS_SHOWN, _GROUPS_IN_A_ROW = 12, 3
_BACK = "#4668be on #203e8e"
_WHITE, _MOVED, _HINTED, _GOLD = "#ffffff", "#ffe08a", "#a8e8ff", "#ffcd54"


def table_text(board: Board, preferences: Preferences, locale: str) -> Text:
    view, marks = board.view, board.marks
    base = NOTHING if view.variant.starts_from_aces else msg_as("picture", "base {rank}", rank=RANK_LABELS[view.base])
    status = joined([base, msg_as("picture", "{home}/{cards} home", home=view.home, cards=view.variant.cards)], " · ")
    parts = [
        [Text.assemble((translate(board.heading, locale), "bold"), f" · {translate(status, locale)}")],
        _foundations(view, marks),
        [_stock_waste_and_reserve(view, marks, locale)],
        _tableau(view, marks),
    ]
    if preferences.shows_stock and any(view.seen):
        known = known_cards(view)
        parts.append([*_seen_stock(view, marks, locale), *([Text(translate(known, locale))] if known else [])])
    return Text("\n").join([*(line for part in parts for line in (Text(), *part)), Text()])


def _foundations(view: View, marks: Marks) -> list[Text]:
    def top(suit: Suit, copy: int) -> Text:
        if height := view.foundations[suit][copy]:
            return _card(view.foundation_card(suit, height), _paper(marks, (suit, copy) in marks.foundations))
        return Text(f"({Card(view.base, suit)})", "dim")

    return [
        _row([Text("" if copy else "f", "bold"), *(top(suit, copy) for suit in Suit)])
        for copy in range(view.variant.decks)
    ]


def _stock_waste_and_reserve(view: View, marks: Marks, locale: str) -> Text:
    def showing(pile: Area, cards: tuple[Card, ...]) -> Text:
        if not cards:
            return Text(translate(msg_as("a pile", "empty"), locale), "dim")
        beneath = (_card(card, _WHITE) for card in cards[:-1])
        return Text(" ").join([*beneath, _card(cards[-1], _paper(marks, pile in marks.piles))])

    turnovers = NOTHING if view.turnovers is None else turnovers_left(view.turnovers)
    stock = translate(joined([msg("stock {number}", number=view.stock_count), turnovers], ", "), locale)
    line = Text.assemble(stock, ("   w ", "bold"), showing(Area.WASTE, view.waste))
    if not view.variant.reserve:
        return line
    gap = "\n" if view.variant.open_reserve else "   "  # all of its cards need a line of their own
    reserve = showing(Area.RESERVE, view.reserve_cards)
    return Text.assemble(line, (f"{gap}r ", "bold"), reserve, f" ({view.reserve_count})")


def _tableau(view: View, marks: Marks) -> list[Text]:
    columns = [
        [
            Text(f" {pile_name(index)}", "bold"),
            *[Text("####", _BACK)] * view.face_down[index],
            *(
                _card(card, _paper(marks, row >= len(pile) - marks.piles.get(index, 0)))
                for row, card in enumerate(pile)
            ),
        ]
        for index, pile in enumerate(view.tableau)
    ]
    return [_row(list(cells)) for cells in itertools.zip_longest(*columns, fillvalue=Text())]


def _seen_stock(view: View, marks: Marks, locale: str) -> list[Text]:
    groups = [Text().join(_seen_card(seen, marks) for seen in group) for group in part_of_stock(view, _GROUPS_SHOWN)]
    key = msg("a number counts draws") if view.hides_hints else msg("a number counts draws, and * has a place to go")
    title = Text.assemble(
        (translate(panel_title(view, _GROUPS_SHOWN), locale), "bold"), (f" ({translate(key, locale)})", "dim")
    )
    rows = (groups[first : first + _GROUPS_IN_A_ROW] for first in range(0, len(groups), _GROUPS_IN_A_ROW))
    return [title, *(Text("│").join(row) for row in rows)]


def _seen_card(seen: SeenCard, marks: Marks) -> Text:
    """What colour says is also written, for output without it."""
    if seen.card is None:
        return Text(" ··     ", "dim")
    marked = seen.place in marks.seen or (Area.STOCK, seen.place) in marks.order
    if seen.draws is None:
        cell = _card(seen.card, _HINTED) if marked else Text(f"{seen.card!s:>3}", "red" if seen.card.is_red else "")
    else:
        cell = _card(seen.card, _HINTED if marked else _GOLD if seen.playable else _WHITE)
        cell.append(f"{seen.draws or Area.WASTE}{'*' if seen.playable else ''}", "not bold")
    return _padded(cell, _COLUMN + 1)


def _paper(marks: Marks, marked: bool) -> str:
    return _WHITE if not marked else _HINTED if marks.is_hint else _MOVED


def _card(card: Card, paper: str) -> Text:
    return Text(f"{card!s:>3} ", f"bold {'#c8102e' if card.is_red else '#000000'} on {paper}")


def _padded(cell: Text, width: int) -> Text:
    return Text.assemble(cell, " " * (width - len(cell)))


def _row(cells: list[Text]) -> Text:
    return Text().join(_padded(cell, _COLUMN) for cell in cells)
