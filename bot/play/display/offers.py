"""The moves open to a player, sorted by how likely they are to be wanted. They are found from the view alone."""

import random
from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from itertools import chain
from typing import NamedTuple

from bot.engine.cards import Card, write_cards
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer
from bot.engine.rules import legal_transfers, places_for
from bot.engine.stock import reachable_cards
from bot.engine.view import View
from bot.notation.describe import exact_command, move_label, stock_command, stock_label, warning_of_last_pass
from bot.notation.foresee import view_after
from bot.text.messages import Message


class Worth(IntEnum):
    RESERVE = auto()  # plays the reserve's top card, or turns up a face-down card
    HOME = auto()
    WHOLE_PILE = auto()
    WASTE = auto()
    UNCOVERS = auto()  # moves part of a pile, and uncovers a card that can go home
    LEADS_ON = auto()  # splits a run or takes a card back, when only that can lead to progress
    UNRANKED = auto()  # every move, when the view hides hints
    STOCK = auto()
    BACK_HOME = auto()  # sends home a card that was just taken back
    SHUFFLE = auto()
    TAKE_BACK = auto()


class Offer(NamedTuple):
    worth: Worth
    label: Message
    command: str
    card: Card
    move: Transfer
    draws: int = 0  # the draws that first bring the card to the top of the waste

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*[DRAW] * self.draws, self.move)

    @property
    def useful(self) -> bool:
        return self.worth <= Worth.STOCK


def offers_for(view: View, leading_on: Collection[Move] = ()) -> list[Offer]:
    """Every legal move of cards, and every play of a seen stock card that drawing can reach."""
    offers = [
        _offer(view, move, min(_worth(view, move), Worth.LEADS_ON) if move in leading_on else _worth(view, move))
        for move in legal_transfers(view)
    ]
    offers += [
        _stock_offer(view, card, draws, target)
        for card, draws in reachable_cards(view).items()
        if draws
        for target in places_for(view, card, Area.WASTE)
    ]
    if view.hides_hints:
        # Any fixed order, even by rank, would favour some solutions. So shuffle, always the same way for one table.
        random.Random(write_cards(chain(*view.tableau, view.seen_stock or ()))).shuffle(offers)
        return [offer._replace(worth=Worth.UNRANKED) for offer in offers]
    return sorted(offers, key=lambda offer: offer.worth)


def on_show(offers: Sequence[Offer], shows_stock: bool) -> list[Offer]:
    """A player who has hidden the seen stock is offered none of its cards."""
    return [offer for offer in offers if shows_stock or not offer.draws]


def sequel_to(view: View, first: Offer, offers: Sequence[Offer]) -> Offer | None:
    """The likeliest move that `first` makes possible, if the player can already see one."""
    after = view_after(view, first.moves)
    if not after or view.hides_hints:
        return None
    known = {(offer.card, offer.moves) for offer in offers}
    opened = [move for move in legal_transfers(after) if (after.lead_card(move), (move,)) not in known]
    best = min(opened, key=lambda move: _worth(after, move), default=None)
    return _offer(after, best, worth) if best and (worth := _worth(after, best)) <= Worth.WASTE else None


def _offer(view: View, move: Transfer, worth: Worth) -> Offer:
    return Offer(worth, move_label(view, move), exact_command(view, move), view.lead_card(move), move)


def _stock_offer(view: View, card: Card, draws: int, target: Pile) -> Offer:
    label = warning_of_last_pass(stock_label(card, draws, target), view, draws)
    return Offer(Worth.STOCK, label, stock_command(card, target), card, Transfer(Area.WASTE, target), draws)


def _worth(view: View, move: Transfer) -> Worth:
    if isinstance(move.source, Area):
        return {Area.RESERVE: Worth.RESERVE, Area.WASTE: Worth.WASTE}.get(move.source, Worth.TAKE_BACK)
    left = view.tableau[move.source][: -move.count]
    if not left and view.face_down[move.source]:
        return Worth.RESERVE
    if move.target is Area.FOUNDATION:
        return Worth.BACK_HOME if move.source in view.taken_back else Worth.HOME
    if not left:
        return Worth.WHOLE_PILE
    return Worth.UNCOVERS if view.fits_home(left[-1]) else Worth.SHUFFLE
