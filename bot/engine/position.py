"""A whole table as one line of text. It holds the face-down cards, so it is as secret as a deal code.

    VARIANT BASE FOUNDATIONS RESERVE TABLEAU WASTE STOCK seen|unseen [TURNOVERS]

The last field is there only if the game limits its passes. docs/library.md specifies the text.
It is saved with games, so it never changes.
"""

from dataclasses import dataclass
from itertools import pairwise

from bot.engine.cards import CARD_BY_CODE, RANK_CODES, RANKS, Card, Cards, Suit, write_cards
from bot.engine.deals import Deal
from bot.engine.errors import Unreadable
from bot.engine.moves import pile_name
from bot.engine.rules import built_on
from bot.engine.table import Table, check_deck, foundations_under
from bot.engine.variants import VARIANTS, Variant

_EMPTY, _TAKEN_BACK = "-", "!"
_FACE_UP_FROM = ":"  # in a tableau pile, the cards before it are face down
_SEEN = ("unseen", "seen")
_FIELDS = 8


@dataclass(frozen=True, slots=True)
class StartingPosition:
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
    tableau = "/".join(
        (write_cards(under, "") + _FACE_UP_FROM if under else "")
        + _write(pile)
        + _TAKEN_BACK * (at in table.taken_back)
        for at, (under, pile) in enumerate(zip(table.face_down, table.tableau, strict=True))
    )
    piles = _write(tops), _write(table.reserve), tableau, _write(table.waste), _write(table.stock)
    turnovers = () if table.turnovers is None else (str(table.turnovers),)
    return " ".join((table.variant.id, RANK_CODES[table.base], *piles, _SEEN[table.stock_seen], *turnovers))


def read_position(text: str) -> Table:
    """Raises ValueError, with the cause, unless it is a table that the rules allow."""
    fields = text.upper().replace("10", "T").split()
    variant = VARIANTS.get(fields[0].lower()) if fields else None
    expected = _FIELDS + bool(variant and variant.passes)
    if len(fields) != expected:
        raise ValueError(f"A position has {expected} fields with spaces between, and this has {len(fields)}.")
    _, base, *piles, seen = fields[:_FIELDS]
    turnovers = fields[_FIELDS:]
    if not variant:
        raise ValueError(f"A position starts with its variant: {', '.join(VARIANTS)}.")
    if base not in tuple(RANK_CODES):
        raise ValueError(f"A position's second field is the base rank, one of {RANK_CODES}.")
    if seen.lower() not in _SEEN:
        raise ValueError("A position's eighth field is `seen` or `unseen`, for its stock.")
    if variant.passes and turnovers[0] not in map(str, range(variant.passes)):
        raise ValueError(f"A position of {variant.name} ends with the turnovers left, at most {variant.turnovers}.")
    table = read_trusted(" ".join((variant.id, base, *piles, seen.lower(), *turnovers)))
    _check_cards(table)
    _check_tableau(table)
    return table


def read_trusted(text: str) -> Table:
    """For what `write_position` wrote. It skips the checks, which would cost every press."""
    name, base, tops, reserve, tableau, waste, stock, seen, *turnovers = text.split()
    variant, rank = VARIANTS[name], RANK_CODES.index(base)
    piles = [pile.rpartition(_FACE_UP_FROM) for pile in tableau.split("/")]
    return Table(
        variant,
        rank,
        _read(stock),
        _read(waste),
        _read(reserve),
        tuple(_read(face_up.removesuffix(_TAKEN_BACK)) for _, _, face_up in piles),
        foundations_under(_read(tops), rank, variant.decks),
        seen == _SEEN[True],
        frozenset(at for at, (_, _, face_up) in enumerate(piles) if face_up.endswith(_TAKEN_BACK)),
        face_down=tuple(_read(face_down) for face_down, _, _ in piles),
        turnovers=int(turnovers[0]) if turnovers else None,
    )


def _check_cards(table: Table) -> None:
    variant = table.variant
    if len(table.tableau) != variant.piles:
        raise ValueError(f"{variant.name} has {variant.piles} tableau piles, and this has {len(table.tableau)}.")
    if variant.base is not None and variant.base != table.base:
        raise ValueError(f"The foundations of {variant.name} start from {RANK_CODES[variant.base]}.")
    home = (
        Card((table.base + up) % RANKS, suit) for suit in Suit for top in table.foundations[suit] for up in range(top)
    )
    try:
        check_deck(variant, sum(table.tableau + table.face_down, (*home, *table.reserve, *table.waste, *table.stock)))
    except Unreadable as refusal:
        raise ValueError(str(refusal)) from None
    if len(table.reserve) > variant.reserve or len(table.waste + table.stock) > variant.stock:
        raise ValueError(f"The reserve holds at most {variant.reserve}, and the waste and stock {variant.stock}.")
    if not table.stock_seen and (not table.stock or table.turnovers != variant.turnovers):
        raise ValueError("A stock that has run out has been seen.")


def _check_tableau(table: Table) -> None:
    variant = table.variant
    for at, (face_down, pile) in enumerate(zip(table.face_down, table.tableau, strict=True)):
        if len(face_down) > (at if variant.staircase else 0):
            raise ValueError(f"{pile_name(at)} has more face-down cards than {variant.name} deals it.")
        if face_down and not pile:
            raise ValueError(f"The top card of {pile_name(at)} would have turned up.")
        if not pile and table.reserve and variant.reserve_fills_spaces:
            raise ValueError(f"{pile_name(at)} is empty, but the reserve would have filled it.")
        if at in table.taken_back and not (pile and variant.take_backs):
            raise ValueError(f"No card can have been taken back to {pile_name(at)}.")
        for under, card in pairwise(pile):
            if card not in built_on(variant, table.base, under):
                raise ValueError(f"{card} can't lie on {under} in {pile_name(at)}.")


def _write(cards: Cards) -> str:
    return write_cards(cards, "") or _EMPTY


def _read(text: str) -> Cards:
    try:
        return () if text == _EMPTY else tuple([CARD_BY_CODE[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError as error:
        raise ValueError(f"{error} isn't a card. Write them like ASTD9H.") from None
