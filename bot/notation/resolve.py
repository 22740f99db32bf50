"""Turns a typed move into the one move it means on this table, or says why there isn't one."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.errors import Ambiguous, IllegalMove
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer, pile_name
from bot.engine.rules import check, check_piles, distinct_targets, wanted_on
from bot.engine.stock import reachable_cards
from bot.engine.view import View
from bot.notation.commands import TypedMove
from bot.notation.describe import exact_command

_Lift = tuple[Pile, int, Card]  # a source, how many cards leave it, and the card that leads them


def resolve(view: View, typed: TypedMove) -> list[Move]:
    """The plain moves meant: one transfer, after draws if the source is the stock."""
    if typed.source is Area.STOCK and typed.card:
        return _from_stock(view, typed, typed.card)
    check_piles(view, typed.source, typed.target)
    lifts, targets = _lifts(view, typed), _targets(view, typed)
    tried = [
        Transfer(source, target, count, card if source is Area.FOUNDATION else None)
        for source, count, card in lifts
        for target in targets
        if source != target
    ]
    legal = [move for move in tried if not _objection(view, move)]
    if not legal:
        raise IllegalMove(_why_not(view, typed, lifts, tried))
    readings = [move for move in legal if move.target is Area.FOUNDATION] or legal
    if typed.card is None and typed.count is None:
        readings = _longest_runs(view, readings)
        if len(readings) == 1 and _splits_into_space(view, readings[0]):
            raise Ambiguous("Into a space, say which cards.", [exact_command(view, readings[0])])
    if len(readings) > 1:
        raise Ambiguous("That could mean more than one move.", (exact_command(view, move) for move in readings))
    return [readings[0]]


def _lifts(view: View, typed: TypedMove) -> list[_Lift]:
    everywhere: tuple[Pile, ...] = (Area.RESERVE, Area.WASTE, *range(view.variant.piles), Area.FOUNDATION)
    sources = everywhere if typed.source is None else (typed.source,)
    lifts = [lift for source in sources for lift in _lifts_from(view, source) if typed.card in (None, lift[2])]
    if not lifts:
        raise IllegalMove(_not_there(view, typed))
    counted = [lift for lift in lifts if typed.count in (None, lift[1])]
    if not counted and typed.card:
        raise IllegalMove(f"The run from {typed.card} has {lifts[0][1]}, not {typed.count}.")
    return counted or [(lifts[0][0], typed.count or 1, lifts[0][2])]  # the rules explain a wrong count


def _lifts_from(view: View, source: Pile) -> Iterator[_Lift]:
    if source is Area.FOUNDATION:
        return ((source, 1, card) for card in dict.fromkeys(view.foundation_tops()))
    return ((source, count, card) for count, card in enumerate(reversed(view.movable(source)), 1))


def _targets(view: View, typed: TypedMove) -> list[Pile]:
    if typed.onto:
        topped: list[Pile] = [index for index, pile in enumerate(view.tableau) if pile[-1:] == (typed.onto,)]
        if not topped:
            raise IllegalMove(f"No tableau pile has {typed.onto} on top.")
        return topped
    return [Area.FOUNDATION, *distinct_targets(view)] if typed.target is None else [typed.target]


def _objection(view: View, move: Transfer) -> str | None:
    try:
        check(view, move)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def _splits_into_space(view: View, move: Transfer) -> bool:
    return isinstance(move.source, int) and isinstance(move.target, int) and not view.tableau[move.target]


def _longest_runs(view: View, moves: list[Transfer]) -> list[Transfer]:
    def outrun(move: Transfer) -> bool:
        return any(other.target == move.target and other.count > move.count for other in moves)

    return [move for move in moves if _splits_into_space(view, move) or not outrun(move)]


def _from_stock(view: View, typed: TypedMove, card: Card) -> list[Move]:
    if view.seen_stock is None:
        raise IllegalMove(f"`s` works once you have seen the whole stock: draw its last {view.stock_count} first.")
    draws = reachable_cards(view).get(card)
    if draws is None:
        where = "never comes to the top of the waste as it lies" if card in view.seen_stock else "is not in the stock"
        raise IllegalMove(f"{card} {where}.")
    try:
        played = resolve(
            replace(view, waste=(card,)), TypedMove(Area.WASTE, card, typed.target, typed.count, typed.onto)
        )
    except Ambiguous as question:
        readings = (f"s {card}{reading[1:]}" for reading in question.readings)
        raise Ambiguous("That could mean more than one move.", readings) from None
    return [*[DRAW] * draws, *played]


def _not_there(view: View, typed: TypedMove) -> str:
    if typed.source is Area.FOUNDATION:
        return f"{typed.card} is not on top of a foundation." if typed.card else "The foundations are empty."
    if isinstance(typed.source, int):
        return f"{typed.card} is not in {pile_name(typed.source)}, which ends in {view.tableau[typed.source][-1]}."
    if typed.source:
        return f"The top card of the {typed.source.name.lower()} is {view.movable(typed.source)[0]}, not {typed.card}."
    if typed.card and typed.card in reachable_cards(view):
        return f"{typed.card} is in the stock: `s {typed.card}` draws to it and plays it."
    return f"There is no {typed.card} that can be moved."


def _why_not(view: View, typed: TypedMove, lifts: list[_Lift], tried: list[Transfer]) -> str | None:
    source, _, card = lifts[0]
    if not tried:
        return f"{card} is already there."
    any_card = typed.card is None and len(lifts) > 1
    if typed.target is None and typed.onto is None:
        return f"No card of {pile_name(source)} has a place to go." if any_card else f"{card} has no place to go."
    target = tried[0].target
    if any_card and isinstance(target, int) and view.tableau[target]:
        top = view.tableau[target][-1]
        tried = [move for move in tried if view.lead_card(move).builds_on(top)]
        if not tried:
            cards = " ".join(str(card) for _, _, card in lifts[:13][::-1])
            return f"None of {cards} can go on {top}: {pile_name(target)} needs {wanted_on(top)}."
    return _objection(view, tried[0])
