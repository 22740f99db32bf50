"""`next` and `auto`, as the plain moves that they stand for."""

from collections.abc import Iterator

from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer, pile_name
from bot.engine.rules import check, places_for
from bot.engine.stock import draws_in_last_pass, sizes_in_reach
from bot.engine.table import Table
from bot.engine.view import View
from bot.text.messages import Message, msg


def next_moves(table: Table) -> list[Move]:
    """Draw once, and on until the waste's top card can be played.

    It also stops where the stock runs out in the first pass, or before a last pass, which the player must start.
    """
    view, cards = table.view(), table.waste + table.stock
    check(view, DRAW)
    drawn = table.play(DRAW).view()
    for draws, size in sizes_in_reach(drawn):
        if places_for(view, cards[size - 1], Area.WASTE) or (size == len(cards) and not table.stock_seen):
            starts_last_pass = drawn.turnovers and draws_in_last_pass(drawn, draws)
            return [DRAW] * (1 + (drawn.draws_in_pass if starts_last_pass else draws))
    if drawn.turnovers == 0:
        raise IllegalMove(msg("The last pass brings up no card that can be played."))
    raise IllegalMove(msg("A whole cycle of the stock brings up no card that can be played."))


def auto_moves(table: Table) -> list[Move]:
    """Send cards home until none fits."""
    moves: list[Move] = []
    while move := next(home_moves(table.view()), None):
        moves.append(move)
        table = table.play(move)
    if not moves:
        raise IllegalMove(_why_none_goes_home(table.view()))
    return moves


def home_moves(view: View) -> Iterator[Transfer]:
    """The moves that `auto` could make now, in the order it tries them."""
    sources: tuple[Pile, ...] = (Area.RESERVE, *range(view.variant.piles), Area.WASTE)
    for source in sources:
        cards = view.movable(source)
        if cards and source not in view.taken_back and view.fits_home(cards[-1]):
            yield Transfer(source, Area.FOUNDATION)


def _why_none_goes_home(view: View) -> Message:
    for pile in sorted(view.taken_back):
        if view.fits_home(card := view.tableau[pile][-1]):
            return msg(
                "Only {card} could go home, and you took it back. `/move {pile} f` sends it up again.",
                card=card,
                pile=pile_name(pile),
            )
    return msg("No card can go home right now.")
