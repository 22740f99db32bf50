"""Which moves are legal, and why the others are not. The player's view is enough to tell."""

from collections.abc import Iterator

from bot.engine.cards import RANK_LABELS, RANKS, Card, Suit
from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Area, Draw, Move, Pile, Transfer, pile_name
from bot.engine.view import View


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
    pile = view.tableau[target]
    if not pile:
        return source is Area.WASTE or not view.variant.only_waste_fills_spaces
    return card.builds_on(pile[-1]) and (view.variant.builds_on_base or pile[-1].rank != view.base)


def _legal_runs(view: View, source: int, target: int) -> Iterator[int]:
    pile, onto = view.tableau[source], view.tableau[target]
    if not pile:
        return
    # A pile is always one run, so the ranks alone say which of its cards could fit.
    counts = (
        range((onto[-1].rank - pile[-1].rank - 1) % RANKS + 1, len(pile) + 1, RANKS) if onto else range(1, len(pile))
    )
    for count in counts:
        if (view.variant.partial_runs or count == len(pile)) and _takes(view, target, pile[-count], source):
            yield count


def check(view: View, move: Move) -> None:
    """Raise IllegalMove, with the reason in cards, unless the move is legal."""
    if isinstance(move, Draw):
        if not view.can_draw:
            raise IllegalMove("There is nothing to draw: the stock and the waste are empty.")
        return
    check_piles(view, move.source, move.target)
    card = _lifted_card(view, move)
    if isinstance(move.target, int):
        _check_build(view, move, move.target, card)
    elif move.count > 1:
        raise IllegalMove(f"Cards go home one at a time, starting with {view.movable(move.source)[-1]}.")
    elif not view.fits_home(card):
        raise IllegalMove(f"{card} can't go home yet: {_foundation_needs(view, card.suit)}.")


def check_piles(view: View, source: Pile | None, target: Pile | None) -> None:
    """Refuse a source or target that no card could make legal."""
    for pile in (source, target):
        if isinstance(pile, int) and not 0 <= pile < view.variant.piles:
            raise IllegalMove(f"There is no {pile_name(pile)}: {view.variant.name} has t1 to t{view.variant.piles}.")
    if isinstance(target, Area) and target is not Area.FOUNDATION:
        raise IllegalMove(f"Nothing moves onto the {target.name.lower()}.")
    if source is None:
        return
    if source == target:
        raise IllegalMove("A move needs two different piles.")
    if source is Area.FOUNDATION:
        if not view.variant.take_backs:
            raise IllegalMove(f"No card leaves a foundation in {view.variant.name}.")
    elif source is Area.STOCK:
        raise IllegalMove("The stock is face down: `draw` turns its cards onto the waste.")
    elif not view.movable(source):
        name = pile_name(source) if isinstance(source, int) else f"The {source.name.lower()}"
        raise IllegalMove(f"{name} is empty{': `draw` first' if source is Area.WASTE and view.stock_count else ''}.")


def _lifted_card(view: View, move: Transfer) -> Card:
    if move.count < 1 or (move.count > 1 and isinstance(move.source, Area)):
        raise IllegalMove("A move takes one card, or a run of cards from a tableau pile.")
    if move.source is Area.FOUNDATION:
        if move.card is None or move.card not in view.foundation_tops():
            raise IllegalMove(f"{move.card or 'That card'} is not on top of a foundation.")
        return move.card
    cards = view.movable(move.source)
    if move.count > len(cards):
        held = f"only {cards[0]}" if len(cards) == 1 else f"only {len(cards)} cards, {cards[0]} to {cards[-1]}"
        raise IllegalMove(f"{pile_name(move.source)} holds {held}.")
    if move.card not in (None, cards[-move.count]):
        raise IllegalMove(f"That would move {cards[-move.count]}, not {move.card}.")
    return cards[-move.count]


def _check_build(view: View, move: Transfer, target: int, card: Card) -> None:
    variant, onto, name = view.variant, view.tableau[target], pile_name(target)
    if isinstance(move.source, int):
        pile = view.tableau[move.source]
        if not onto and move.count == len(pile):
            raise IllegalMove(f"Moving the whole pile from {card} into the space at {name} changes nothing.")
        if not variant.partial_runs and move.count < len(pile):
            raise IllegalMove(f"Only whole piles move in {variant.name}: {card} can't leave {pile[0]} behind.")
    if _takes(view, target, card, move.source):
        return
    if not onto:
        raise IllegalMove(f"{card} can't fill {name}: only the waste fills a space in {variant.name}.")
    if onto[-1].rank == view.base and not variant.builds_on_base:
        raise IllegalMove(f"{card} can't go on {onto[-1]}: nothing is built on the base rank in {variant.name}.")
    raise IllegalMove(f"{card} can't go on {onto[-1]}: {name} needs {wanted_on(onto[-1])}.")


def wanted_on(top: Card) -> str:
    """What builds on this card, such as `a black 8`."""
    return f"a {'black' if top.is_red else 'red'} {RANK_LABELS[(top.rank - 1) % RANKS]}"


def _foundation_needs(view: View, suit: Suit) -> str:
    heights = dict.fromkeys(height for height in view.foundations[suit] if height < RANKS)
    wanted = " or ".join(str(view.foundation_card(suit, height + 1)) for height in heights)
    return f"{suit.name.lower()} need {wanted} next"
