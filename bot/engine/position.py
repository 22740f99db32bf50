"""A whole table as one line of text. It holds the face-down cards, so it is as secret as a deal code.

    VARIANT BASE FOUNDATIONS RESERVE TABLEAU WASTE STOCK seen|unseen

docs/library.md specifies it. It is saved with games, so it never changes.
"""

from dataclasses import dataclass
from itertools import pairwise

from bot.engine.cards import CARD_BY_CODE, RANK_CODES, RANKS, Card, Cards, Suit, write_cards
from bot.engine.deals import Deal
from bot.engine.errors import Unreadable
from bot.engine.moves import pile_name
from bot.engine.table import Table, check_deck
from bot.engine.variants import VARIANTS, Variant

_EMPTY, _TAKEN_BACK = "-", "!"
_SEEN = ("unseen", "seen")
_FIELDS = 8


@dataclass(frozen=True, slots=True)
class Position:
    """Where a game starts, if not at a deal. `deal` is the one that led here, if any did."""

    table: Table
    deal: Deal | None = None

    @property
    def variant(self) -> Variant:
        return self.table.variant


def write_position(table: Table) -> str:
    tops = tuple(
        Card((table.base + height - 1) % RANKS, suit) for suit in Suit for height in table.foundations[suit] if height
    )
    tableau = "/".join(_write(pile) + _TAKEN_BACK * (at in table.taken_back) for at, pile in enumerate(table.tableau))
    piles = _write(tops), _write(table.reserve), tableau, _write(table.waste), _write(table.stock)
    return " ".join((table.variant.id, RANK_CODES[table.base], *piles, _SEEN[table.stock_seen]))


def read_position(text: str) -> Table:
    """Raises ValueError, with the cause, unless it is a table that the rules allow."""
    fields = text.upper().replace("10", "T").split()
    if len(fields) != _FIELDS:
        raise ValueError(f"A position has {_FIELDS} fields with spaces between, and this has {len(fields)}.")
    name, base, *piles, seen = fields
    if name.lower() not in VARIANTS:
        raise ValueError(f"A position starts with its variant: {', '.join(VARIANTS)}.")
    if base not in tuple(RANK_CODES):
        raise ValueError(f"A position's second field is the base rank, one of {RANK_CODES}.")
    if seen.lower() not in _SEEN:
        raise ValueError("A position ends with `seen` or `unseen`, for its stock.")
    table = read_trusted(" ".join((name.lower(), base, *piles, seen.lower())))
    _check(table)
    return table


def read_trusted(text: str) -> Table:
    """For what `write_position` wrote. It skips the checks, which would cost every press."""
    name, base, tops, reserve, tableau, waste, stock, seen = text.split()
    variant, rank, piles = VARIANTS[name], RANK_CODES.index(base), tableau.split("/")
    heights: list[list[int]] = [[] for _ in Suit]
    for card in _read(tops):
        heights[card.suit].append((card.rank - rank) % RANKS + 1)
    return Table(
        variant,
        rank,
        _read(stock),
        _read(waste),
        _read(reserve),
        tuple(_read(pile.removesuffix(_TAKEN_BACK)) for pile in piles),
        tuple((*sorted(each, reverse=True), *[0] * (variant.decks - len(each))) for each in heights),
        seen == _SEEN[True],
        frozenset(at for at, pile in enumerate(piles) if pile.endswith(_TAKEN_BACK)),
    )


def _check(table: Table) -> None:
    variant = table.variant
    if len(table.tableau) != variant.piles:
        raise ValueError(f"{variant.name} has {variant.piles} tableau piles, and this has {len(table.tableau)}.")
    home = (
        Card((table.base + up) % RANKS, suit) for suit in Suit for top in table.foundations[suit] for up in range(top)
    )
    try:
        check_deck(variant, sum(table.tableau, (*home, *table.reserve, *table.waste, *table.stock)))
    except Unreadable as refusal:
        raise ValueError(str(refusal)) from None
    if len(table.reserve) > variant.reserve or len(table.waste + table.stock) > variant.stock:
        raise ValueError(f"The reserve holds at most {variant.reserve}, and the waste and stock {variant.stock}.")
    if not table.stock and not table.stock_seen:
        raise ValueError("A stock that has run out has been seen.")
    for at, pile in enumerate(table.tableau):
        if not pile and table.reserve:
            raise ValueError(f"{pile_name(at)} is empty, but the reserve would have filled it.")
        if at in table.taken_back and not (pile and variant.take_backs):
            raise ValueError(f"No card can have been taken back to {pile_name(at)}.")
        for under, card in pairwise(pile):
            if not card.builds_on(under):
                raise ValueError(f"{card} can't lie on {under} in {pile_name(at)}.")


def _write(cards: Cards) -> str:
    return write_cards(cards, "") or _EMPTY


def _read(text: str) -> Cards:
    try:
        return () if text == _EMPTY else tuple([CARD_BY_CODE[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError as error:
        raise ValueError(f"{error} isn't a card. Write them like ASTD9H.") from None
