"""The moves open to a player, sorted by how likely they are to be wanted. It sees only the view."""

from collections.abc import Collection
from enum import IntEnum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Area, Move, Transfer, pile_name
from bot.engine.rules import legal_transfers, places_for
from bot.engine.stock import reachable_cards
from bot.engine.view import View
from bot.notation.describe import exact_command, move_label, place, spelled_command, stock_label
from bot.text.messages import Message


class Worth(IntEnum):
    RESERVE = auto()
    HOME = auto()
    WHOLE_PILE = auto()
    WASTE = auto()
    UNCOVERS = auto()  # part of a pile, off a card that can go home
    LEADS_ON = auto()  # a split or take-back on the way to progress, when there is nothing else
    STOCK = auto()
    BACK_HOME = auto()  # a card that was just taken back
    SHUFFLE = auto()
    TAKE_BACK = auto()


class Offer(NamedTuple):
    worth: Worth
    label: Message
    command: str
    spelled: str  # the command again, in a form that shows its card
    card: Card

    @property
    def useful(self) -> bool:
        return self.worth <= Worth.STOCK


def offers_for(view: View, leading_on: Collection[Move] = ()) -> list[Offer]:
    """Every legal move of cards, and every play of a seen stock card that drawing can reach."""
    offers = [
        Offer(
            min(_worth(view, move), Worth.LEADS_ON) if move in leading_on else _worth(view, move),
            move_label(view, move),
            exact_command(view, move),
            spelled_command(view, move),
            view.lead_card(move),
        )
        for move in legal_transfers(view)
    ]
    offers += [
        Offer(Worth.STOCK, stock_label(card, draws, to), f"s {card} {pile_name(to)}", f"s {card} → {place(to)}", card)
        for card, draws in reachable_cards(view).items()
        if draws
        for to in places_for(view, card, Area.WASTE)
    ]
    return sorted(offers, key=lambda offer: offer.worth)


def _worth(view: View, move: Transfer) -> Worth:
    if isinstance(move.source, Area):
        return {Area.RESERVE: Worth.RESERVE, Area.WASTE: Worth.WASTE}.get(move.source, Worth.TAKE_BACK)
    if move.target is Area.FOUNDATION:
        return Worth.BACK_HOME if move.source in view.taken_back else Worth.HOME
    left = view.tableau[move.source][: -move.count]
    if not left:
        return Worth.WHOLE_PILE
    return Worth.UNCOVERS if view.fits_home(left[-1]) else Worth.SHUFFLE
