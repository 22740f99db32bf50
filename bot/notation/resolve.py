"""Turns a typed move into the one move it means on this table, or says why there isn't one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.engine.cards import KING, Card
from bot.engine.errors import Ambiguous, IllegalMove, Refusal
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer, pile_name
from bot.engine.rules import built_on, check, check_piles, distinct_targets, legal_transfers, wanted_on
from bot.engine.stock import reachable_cards, sizes_in_reach
from bot.engine.variants import Spaces
from bot.engine.view import View
from bot.notation.commands import TypedMove
from bot.notation.describe import exact_command
from bot.text.messages import Message, joined, msg, verbatim

_SEVERAL_MOVES = msg("That could mean more than one move.")


class _Lift(NamedTuple):
    """Cards that a typed move might pick up: `size` of them from a pile, with `lead` at the bottom."""

    source: Pile
    size: int
    lead: Card


def resolve(view: View, typed: TypedMove) -> list[Move]:
    """The plain moves meant: one transfer, after draws if the source is the stock."""
    if typed.source is Area.STOCK and typed.card:
        return _from_stock(view, typed, typed.card)
    if typed.source is Area.FOUNDATION and (typed.card, typed.target, typed.onto) == (None, None, None):
        raise _home_or_back(view)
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
        if len(readings) == 1 and _splits_into_space(view, readings[0]) and view.variant.spaces is Spaces.ANY:
            raise Ambiguous(msg("Into a space, say which cards."), [exact_command(view, readings[0])])
    if len(readings) > 1:
        raise Ambiguous(_SEVERAL_MOVES, (exact_command(view, move) for move in readings))
    return [readings[0]]


def _home_or_back(view: View) -> Refusal:
    """A bare `f` more often means to send a card home than to take one back, and says neither which nor where."""
    moves = list(legal_transfers(view))
    home = [move for move in moves if move.target is Area.FOUNDATION]
    back = [move for move in moves if move.source is Area.FOUNDATION]
    if not home and not back:
        return IllegalMove(msg("No card can go home now, and none can come back."))
    return Ambiguous(msg("Which card?"), (exact_command(view, move) for move in (*home, *back)))


def _lifts(view: View, typed: TypedMove) -> list[_Lift]:
    sources: list[Pile] = [Area.RESERVE, Area.WASTE, *range(view.variant.piles)]
    if typed.source is not None:
        sources = [typed.source]
    elif typed.onto or isinstance(typed.target, int):  # a card named alone never leaves a foundation
        sources.append(Area.FOUNDATION)
    lifts = [lift for source in sources for lift in _lifts_from(view, source) if typed.card in (None, lift.lead)]
    if not lifts:
        raise IllegalMove(_not_there(view, typed))
    counted = [lift for lift in lifts if typed.count in (None, lift.size)]
    if not counted and typed.card:
        raise IllegalMove(
            msg(
                "The run from {card} has {length}, not {typed}.",
                card=typed.card,
                length=lifts[0].size,
                typed=typed.count,
            )
        )
    return counted or [lifts[0]._replace(size=typed.count or 1)]  # the rules explain a wrong count


def _lifts_from(view: View, source: Pile) -> Iterator[_Lift]:
    if source is Area.FOUNDATION:
        return (_Lift(source, 1, card) for card in dict.fromkeys(view.foundation_tops()))
    return (_Lift(source, count, card) for count, card in enumerate(reversed(view.movable(source)), 1))


def _targets(view: View, typed: TypedMove) -> list[Pile]:
    if typed.onto:
        topped: list[Pile] = [index for index, pile in enumerate(view.tableau) if pile[-1:] == (typed.onto,)]
        if not topped:
            raise IllegalMove(msg("No tableau pile has {card} on top.", card=typed.onto))
        return topped
    return [Area.FOUNDATION, *distinct_targets(view)] if typed.target is None else [typed.target]


def _objection(view: View, move: Transfer) -> Message | None:
    try:
        check(view, move)
    except IllegalMove as refusal:
        return refusal.message
    return None


def _splits_into_space(view: View, move: Transfer) -> bool:
    return isinstance(move.source, int) and isinstance(move.target, int) and not view.tableau[move.target]


def _longest_runs(view: View, moves: list[Transfer]) -> list[Transfer]:
    def outrun(move: Transfer) -> bool:
        return any(other.target == move.target and other.count > move.count for other in moves)

    return [move for move in moves if _splits_into_space(view, move) or not outrun(move)]


def _from_stock(view: View, typed: TypedMove, card: Card) -> list[Move]:
    if view.seen_stock is None and view.turnovers is not None:
        raise IllegalMove(msg("The stock is face down: `/draw` turns its cards onto the waste."))
    if view.seen_stock is None:
        raise IllegalMove(
            msg(
                "A card can be played from the stock once you have seen the whole stock: draw its last {number} first.",
                number=view.stock_count,
            )
        )
    draws = reachable_cards(view).get(card)
    if draws is None:
        if card in view.seen_stock:
            raise IllegalMove(msg("{card} never comes to the top of the waste as it lies.", card=card))
        raise IllegalMove(msg("{card} is not in the stock.", card=card))
    sizes = dict(sizes_in_reach(view))
    if typed.draws in sizes and view.seen_stock[sizes[typed.draws] - 1] == card:
        draws = typed.draws
    try:
        played = resolve(
            replace(view, waste=(card,)), TypedMove(Area.WASTE, card, typed.target, typed.count, typed.onto)
        )
    except Ambiguous as question:
        readings = (f"s {card}{reading[1:]}" for reading in question.readings)
        raise Ambiguous(_SEVERAL_MOVES, readings) from None
    return [*[DRAW] * draws, *played]


def _not_there(view: View, typed: TypedMove) -> Message:
    card, source = typed.card, typed.source
    if source is Area.FOUNDATION:
        return msg("{card} is not on top of a foundation.", card=card) if card else msg("The foundations are empty.")
    if source is None:
        if card and card in reachable_cards(view):
            return msg("{card} is in the stock: `/move s {card}` draws to it and plays it.", card=card)
        if card in view.foundation_tops():
            return _stays_home(view, typed, card)
        return msg("There is no {card} that can be moved.", card=card)
    top = view.movable(source)[-1]
    if source is Area.WASTE:
        return msg("The top card of the waste is {top}, not {card}.", top=top, card=card)
    if source is Area.RESERVE:
        return msg("The top card of the reserve is {top}, not {card}.", top=top, card=card)
    if isinstance(source, int) and view.face_down[source]:  # it may be one of those, so this says nothing about them
        return msg("{card} is not face up in {pile}, which ends in {top}.", card=card, pile=pile_name(source), top=top)
    return msg("{card} is not in {pile}, which ends in {top}.", card=card, pile=pile_name(source), top=top)


def _stays_home(view: View, typed: TypedMove, card: Card) -> Message:
    if typed.target is None and any(move.card == card for move in legal_transfers(view)):
        return msg("{card} is on a foundation, and stays there. `/move f {card}` takes it back.", card=card)
    return msg("{card} is already home.", card=card)


def _why_not(view: View, typed: TypedMove, lifts: list[_Lift], tried: list[Transfer]) -> Message | None:
    source, _, card = lifts[0]
    if not tried:
        return msg("{card} is already there.", card=card)
    any_card = typed.card is None and len(lifts) > 1
    if typed.target is None and typed.onto is None:
        if any_card:
            return msg("No card of {pile} has a place to go.", pile=pile_name(source))
        return msg("{card} has no place to go.", card=card)
    target = tried[0].target
    onto = view.movable(target) if any_card and isinstance(target, int) else None
    if onto == () and view.variant.spaces is Spaces.KINGS:
        tried = [move for move in tried if view.lead_card(move).rank == KING] or tried[-1:]
    elif onto and (fitting := built_on(view.variant, view.base, top := onto[-1])):
        tried = [move for move in tried if view.lead_card(move) in fitting]
        if not tried:
            cards = joined(verbatim(lift.lead) for lift in lifts[:13][::-1])
            facts = {"cards": cards, "top": top, "pile": pile_name(target), "wanted": wanted_on(view.variant, top)}
            return msg("None of {cards} can go on {top}: {pile} needs {wanted}.", **facts)
    return _objection(view, tried[0])
