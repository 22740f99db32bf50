"""What a line will leave on the table, worked out from the view alone so that it gives no hidden card away."""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine.cards import Card, Suit
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.engine.view import View
from bot.notation.commands import Line
from bot.notation.perform import perform

# The line is played twice, with each of these cards standing in for every hidden card. No card builds on both, so a
# move that is legal both times doesn't depend on what is hidden.
_STAND_INS = (Card(0, Suit.CLUBS), Card(6, Suit.DIAMONDS))


def foresee(view: View, line: Line) -> list[View]:
    """The view after the line, once for each stand-in. Empty if the line may not play to its end."""
    performances = [perform(_filled_with(view, card), line) for card in _STAND_INS]
    if any(each.refusal for each in performances):
        return []
    return [replace(each.table.view(), hides_hints=view.hides_hints) for each in performances]


def view_after(view: View, moves: Iterable[Move]) -> View | None:
    """The view after these legal moves, or None if they turn up a card that hasn't been seen."""
    after = _filled_with(view, _STAND_INS[0]).play_all(moves).view()
    drew_unseen = view.seen_stock is None and after.stock_count != view.stock_count
    return None if drew_unseen or after.face_down_count != view.face_down_count else after


def _filled_with(view: View, stand_in: Card) -> Table:
    cards = tuple(card or stand_in for card in view.seen)
    return Table(
        variant=view.variant,
        base=view.base,
        stock=cards[view.waste_count :],
        waste=cards[: view.waste_count],
        reserve=(stand_in,) * (view.reserve_count - len(view.reserve_cards)) + view.reserve_cards,
        tableau=view.tableau,
        face_down=tuple((stand_in,) * count for count in view.face_down),
        turnovers=view.turnovers,
        foundations=view.foundations,
        stock_seen=view.seen_stock is not None,
        taken_back=view.taken_back,
    )
