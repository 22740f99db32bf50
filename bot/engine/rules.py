"""Which moves are legal, and why the others are not. The player's view is enough to tell."""

from collections.abc import Iterator
from functools import cache

from bot.engine.cards import KING, RANK_LABELS, RANKS, Card, Cards, Suit
from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Area, Draw, Move, Pile, Transfer, pile_name
from bot.engine.variants import Building, Runs, Spaces, Variant
from bot.engine.view import View
from bot.text.messages import Message, any_of, msg, msg_as, plural, verbatim

_NO_TARGET: dict[Pile | None, Message] = {
    Area.STOCK: msg("Nothing moves onto the stock."),
    Area.WASTE: msg("Nothing moves onto the waste."),
    Area.RESERVE: msg("Nothing moves onto the reserve."),
}


def legal_moves(view: View) -> list[Move]:
    draws: list[Move] = [DRAW] if view.can_draw else []
    return [*legal_transfers(view), *draws]


def legal_transfers(view: View) -> Iterator[Transfer]:
    """Every legal move of cards. Of several spaces only the first is used: they are alike."""
    for area in (Area.RESERVE, Area.WASTE):
        for card in view.movable(area):
            yield from (Transfer(area, target) for target in places_for(view, card, area))
    targets = distinct_targets(view)
    for source, pile in enumerate(view.tableau):
        if pile and view.fits_home(pile[-1]):
            yield Transfer(source, Area.FOUNDATION)
        for target in targets:
            if target != source:
                yield from (Transfer(source, target, count) for count in _legal_runs(view, source, target))
    if view.variant.take_backs:
        for card in dict.fromkeys(view.foundation_tops()):
            for target in targets:
                if _takes(view, target, card, Area.FOUNDATION):
                    yield Transfer(Area.FOUNDATION, target, card=card)


def places_for(view: View, card: Card, source: Area) -> list[Pile]:
    """Where this card could go from the top of the reserve or waste, home first."""
    home: list[Pile] = [Area.FOUNDATION] if view.fits_home(card) else []
    return [*home, *(target for target in distinct_targets(view) if _takes(view, target, card, source))]


def distinct_targets(view: View) -> list[int]:
    """The tableau piles, less every space but the first."""
    return [index for index, pile in enumerate(view.tableau) if pile or view.tableau.index(()) == index]


def _takes(view: View, target: int, card: Card, source: Pile) -> bool:
    if pile := view.tableau[target]:
        return card in built_on(view.variant, view.base, pile[-1])
    return fills_space(view.variant, card, source)


def fills_space(variant: Variant, card: Card, source: Pile) -> bool:
    """Whether an empty pile takes this card from that source."""
    if variant.spaces is Spaces.WASTE_ONLY:
        return source is Area.WASTE
    return variant.spaces is Spaces.ANY or card.rank == KING


def built_on(variant: Variant, base: int, top: Card) -> frozenset[Card]:
    """The cards that a pile with this top card takes."""
    return one_lower(variant.building, top) if variant.builds_on_base or top.rank != base else frozenset()


@cache
def one_lower(building: Building, top: Card) -> frozenset[Card]:
    """The building rule, written only here: the cards of the next rank down, round the circle, whose suit fits."""
    cards = [Card((top.rank - 1) % RANKS, suit) for suit in Suit]
    match building:
        case Building.ALTERNATING:
            return frozenset(card for card in cards if card.is_red != top.is_red)
        case Building.IN_SUIT:
            return frozenset(card for card in cards if card.suit is top.suit)
        case Building.ANY_SUIT:
            return frozenset(cards)


def may_lift(variant: Variant, count: int, pile: Cards) -> bool:
    """Whether that many of a pile's face-up cards may move to another tableau pile together."""
    return variant.runs is Runs.ANY or count == len(pile) or (count == 1 and variant.runs is Runs.TOP_OR_WHOLE)


def _legal_runs(view: View, source: int, target: int) -> Iterator[int]:
    pile, onto = view.tableau[source], view.tableau[target]
    if onto and built_on(view.variant, view.base, onto[-1]).isdisjoint(pile):
        return
    # Moving all of a pile into a space changes nothing, unless it uncovers a face-down card.
    most = len(pile) if onto or view.face_down[source] else len(pile) - 1
    for count in range(1, most + 1):
        if may_lift(view.variant, count, pile) and _takes(view, target, pile[-count], source):
            yield count


def check(view: View, move: Move) -> None:
    """Raise IllegalMove, with the reason in cards, unless the move is legal."""
    if isinstance(move, Draw):
        if not view.can_draw and view.waste_count:
            raise IllegalMove(msg("There is nothing to draw: the stock is empty, and that was the last pass."))
        if not view.can_draw:
            raise IllegalMove(msg("There is nothing to draw: the stock and the waste are empty."))
        return
    check_piles(view, move.source, move.target)
    card = _lifted_card(view, move)
    if isinstance(move.target, int):
        _check_build(view, move, move.target, card)
    elif move.count > 1:
        top = view.movable(move.source)[-1]
        raise IllegalMove(msg("Cards go home one at a time, starting with {card}.", card=top))
    elif not view.fits_home(card):
        raise IllegalMove(_not_home_yet(view, card))


def check_piles(view: View, source: Pile | None, target: Pile | None) -> None:
    """Refuse a source or target that no card could make legal."""
    variant = view.variant
    for pile in (source, target):
        if pile is not None and not has_pile(variant, pile):
            names = {"pile": pile_name(pile), "game": variant.name, "last": pile_name(variant.piles - 1)}
            raise IllegalMove(msg("There is no {pile}: {game} has t1 to {last}.", **names))
    if target in _NO_TARGET:
        raise IllegalMove(_NO_TARGET[target])
    if source is None:
        return
    if source == target:
        raise IllegalMove(msg("A move needs two different piles."))
    if source is Area.FOUNDATION:
        if not variant.take_backs:
            raise IllegalMove(msg("No card leaves a foundation in {game}.", game=variant.name))
    elif source is Area.STOCK:
        raise IllegalMove(msg("The stock is face down: `/draw` turns its cards onto the waste."))
    elif not view.movable(source):
        raise IllegalMove(_is_empty(view, source))


def has_pile(variant: Variant, pile: Pile) -> bool:
    return 0 <= pile < variant.piles if isinstance(pile, int) else pile is not Area.RESERVE or bool(variant.reserve)


def _is_empty(view: View, pile: Pile) -> Message:
    if pile is Area.RESERVE:
        return msg("The reserve is empty.")
    if pile is Area.WASTE:
        return msg("The waste is empty: `/draw` first.") if view.stock_count else msg("The waste is empty.")
    return msg("{pile} is empty.", pile=pile_name(pile))


def _lifted_card(view: View, move: Transfer) -> Card:
    if move.count < 1 or (move.count > 1 and isinstance(move.source, Area)):
        raise IllegalMove(msg("A move takes one card, or a run of cards from a tableau pile."))
    if move.source is Area.FOUNDATION:
        if move.card is None:
            raise IllegalMove(msg("That card is not on top of a foundation."))
        if move.card not in view.foundation_tops():
            raise IllegalMove(msg("{card} is not on top of a foundation.", card=move.card))
        return move.card
    cards = view.movable(move.source)
    if move.count > len(cards):
        if isinstance(move.source, int) and view.face_down[move.source]:
            names = {"pile": pile_name(move.source), "card": cards[0]}
            raise IllegalMove(msg("Only face-up cards move: the cards under {card} in {pile} are face down.", **names))
        raise IllegalMove(_holds_only(move.source, cards))
    if move.card not in (None, cards[-move.count]):
        raise IllegalMove(msg("That would move {card}, not {named}.", card=cards[-move.count], named=move.card))
    return cards[-move.count]


def _holds_only(pile: Pile, cards: Cards) -> Message:
    if len(cards) == 1:
        return msg("{pile} holds only {card}.", pile=pile_name(pile), card=cards[0])
    return plural(
        "{pile} holds only {count} card, {bottom} to {top}.",
        "{pile} holds only {count} cards, {bottom} to {top}.",
        len(cards),
        pile=pile_name(pile),
        bottom=cards[0],
        top=cards[-1],
    )


def _check_build(view: View, move: Transfer, target: int, card: Card) -> None:
    variant, onto = view.variant, view.tableau[target]
    facts: dict[str, object] = {"card": card, "pile": pile_name(target), "game": variant.name}
    if isinstance(move.source, int):
        pile = view.tableau[move.source]
        if not onto and move.count == len(pile) and not view.face_down[move.source]:
            raise IllegalMove(
                msg("Moving the whole pile from {card} into the space at {pile} changes nothing.", **facts)
            )
        if not may_lift(variant, move.count, pile):
            facts["bottom"] = pile[0]
            raise IllegalMove(
                msg("Only whole piles move in {game}: {card} can't leave {bottom} behind.", **facts)
                if variant.runs is Runs.WHOLE_PILE
                else msg(
                    "Only a top card or a whole pile moves in {game}: {card} can't leave {bottom} behind.", **facts
                )
            )
    if _takes(view, target, card, move.source):
        return
    if not onto and variant.spaces is Spaces.KINGS:
        raise IllegalMove(msg("{card} can't fill {pile}: only a King goes in a space.", **facts))
    if not onto:
        raise IllegalMove(msg("{card} can't fill {pile}: only the waste fills a space in {game}.", **facts))
    facts |= {"top": onto[-1], "wanted": wanted_on(variant, onto[-1])}
    if built_on(variant, view.base, onto[-1]):
        raise IllegalMove(msg("{card} can't go on {top}: {pile} needs {wanted}.", **facts))
    if variant.starts_from_aces:
        raise IllegalMove(msg("{card} can't go on {top}: nothing goes on an Ace.", **facts))
    raise IllegalMove(msg("{card} can't go on {top}: nothing is built on the base rank in {game}.", **facts))


def wanted_on(variant: Variant, top: Card) -> Message:
    """What can be built on this card, in words: `a red 8`, `8♥` or `any 8`."""
    card = min(one_lower(variant.building, top))
    rank = RANK_LABELS[card.rank]
    if variant.building is Building.IN_SUIT:
        return verbatim(card)
    if variant.building is Building.ANY_SUIT:
        return msg_as("what a pile needs", "any {rank}", rank=rank)
    if card.is_red:
        return msg_as("what a pile needs", "a red {rank}", rank=rank)
    return msg_as("what a pile needs", "a black {rank}", rank=rank)


def _not_home_yet(view: View, card: Card) -> Message:
    heights = dict.fromkeys(height for height in view.foundations[card.suit] if height < RANKS)
    facts = {"card": card, "wanted": any_of(view.foundation_card(card.suit, height + 1) for height in heights)}
    match card.suit:
        case Suit.CLUBS:
            return msg("{card} can't go home yet: clubs need {wanted} next.", **facts)
        case Suit.DIAMONDS:
            return msg("{card} can't go home yet: diamonds need {wanted} next.", **facts)
        case Suit.HEARTS:
            return msg("{card} can't go home yet: hearts need {wanted} next.", **facts)
        case Suit.SPADES:
            return msg("{card} can't go home yet: spades need {wanted} next.", **facts)
