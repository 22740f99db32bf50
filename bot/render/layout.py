"""Where everything goes. A variant's layout is fixed, so its picture never changes size."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from bot.engine.cards import RANKS, Suit
from bot.engine.variants import Variant
from bot.render.sprites import Shape

Spot = tuple[int, int]
Box = tuple[int, int, int, int]

BAR_HEIGHT = 62
LABEL_HEIGHT = 46  # kept free above a pile, for its name
LONGEST_UNFOLDED = 13
BAND_ROW, CHIPS_IN_BAND_ROW = 50, 6

_TOP_CARD = Shape(112, 150, 48)
_TIGHTEST_STRIP = 41  # still readable on a phone
_NARROWEST_BACK, _WIDEST_BACK = 6, 20  # what shows of a face-down card
_WIDE_PANEL_HEIGHT = 178
_WIDTH, _TOP = 960, BAR_HEIGHT + LABEL_HEIGHT + 4
_STOCK_SIDE, _FOUNDATION_SIDE = 376, 556  # the reserve lies on the felt between these two trays
_MOST_PILES_BESIDE_PANEL = 5


class StockPanel(NamedTuple):
    """Where the seen stock goes."""

    chip: Shape
    groups: tuple[Spot, ...]
    step: Spot  # from one card of a group to the next

    @property
    def box(self) -> Box:
        (left, top), (x, y) = self.groups[0], self.groups[-1]
        return left, top, x + 2 * self.step[0] + self.chip.width, y + 2 * self.step[1] + self.chip.height


@dataclass(frozen=True)
class Layout:
    size: Spot
    card: Shape  # in the tableau
    top_card: Shape  # of the stock, waste and reserve
    foundation_card: Shape
    stock: Spot
    waste: Spot
    waste_step: Spot
    reserve: Spot | None
    foundations: tuple[tuple[Spot, ...], ...]  # by suit
    piles: tuple[Spot, ...]
    pile_height: int  # the room for a pile's face-up cards, however many lie face down under them
    trays: tuple[Box, ...]
    tight_strip: int  # all that shows of each card in the longest piles
    panel: StockPanel | None
    band: Box | None  # along the foot: an open reserve, or else the cards that must still be face down

    def card_in(self, rows: int) -> Shape:
        """Cards are large, until their pile needs the space."""
        if (rows - 1) * self.card.strip + self.card.height <= self.pile_height:
            return self.card
        return Shape(self.card.width, self.pile_height - (LONGEST_UNFOLDED - 1) * self.tight_strip, self.tight_strip)

    def step(self, rows: int) -> int:
        """How far each face-up card of a pile sits below the last."""
        card = self.card_in(rows)
        return min(card.strip + 6, (self.pile_height - card.height) // max(1, rows - 1))

    def face_down_step(self, face_down: int, rows: int) -> int:
        """The same for its face-down cards, which spread into any room that the face-up rows leave."""
        spare = self.pile_height - (rows - 1) * self.step(rows) - self.card_in(rows).height
        return min(_WIDEST_BACK, _NARROWEST_BACK + spare // max(1, face_down))


def rows_of_three(left: int, top: int, rows: int, columns: int = 1) -> StockPanel:
    spots = tuple((left + 376 * column, top + 53 * row) for column in range(columns) for row in range(rows))
    return StockPanel(Shape(114, 47, 42), spots, (118, 0))


@cache
def layout_for(variant: Variant, shows_stock: bool = True) -> Layout:
    return (_with_reserve if variant.reserve else _without_reserve)(variant, shows_stock)


def _with_reserve(variant: Variant, shows_stock: bool) -> Layout:
    """A few piles leave room for the seen stock beside them. With many piles, it goes above them."""
    foundation_pitch = max(46, (_TOP_CARD.height + 4) // variant.decks)
    floor = _TOP + variant.decks * foundation_pitch + 6
    trays = [(0, BAR_HEIGHT, _STOCK_SIDE, floor), (_FOUNDATION_SIDE, BAR_HEIGHT, _WIDTH, floor)]
    left, top, panel = 0, floor + LABEL_HEIGHT + 4, None
    if variant.piles <= _MOST_PILES_BESIDE_PANEL:
        card = Shape(132, 184, 54) if variant.decks == 1 else Shape(108, 160, 48)
        tight_strip, height = 44, 960
        if shows_stock:
            left, panel = _STOCK_SIDE, rows_of_three(13, top, 12)
            trays.append((0, floor, left, height))
    else:
        card, tight_strip = _TOP_CARD, _TIGHTEST_STRIP
        if shows_stock:
            panel = _wide_panel(floor)
            trays.append((0, floor, _WIDTH, floor + _WIDE_PANEL_HEIGHT))
            top = floor + _WIDE_PANEL_HEIGHT + LABEL_HEIGHT
        height = top + (LONGEST_UNFOLDED + 1) * tight_strip + 8
    columns = [_FOUNDATION_SIDE + 10 + 97 * suit for suit in Suit]
    band = _band(variant, height, shows_stock)
    return Layout(
        size=(_WIDTH, band[3] if band else height),
        card=card,
        top_card=_TOP_CARD,
        foundation_card=Shape(92, foundation_pitch - 4, 42),
        stock=(12, _TOP),
        waste=(136, _TOP),
        waste_step=(57, 0),
        reserve=(_STOCK_SIDE + 22, _TOP),
        foundations=tuple(tuple((x, _TOP + copy * foundation_pitch) for copy in range(variant.decks)) for x in columns),
        piles=tuple((x, top) for x in _columns(variant.piles, card, left)),
        pile_height=height - top - 8,
        trays=tuple(trays),
        tight_strip=tight_strip,
        panel=panel,
        band=band,
    )


def _without_reserve(variant: Variant, shows_stock: bool) -> Layout:
    """The layout that everyone knows: the stock, waste and foundations each over a pile. The seen stock is below."""
    card = Shape(min(124, (_WIDTH - 6) // variant.piles - 6), 168, 50)
    columns, floor = _columns(variant.piles, card), _TOP + card.height + 12
    top, pile_height = floor + LABEL_HEIGHT + 4, (LONGEST_UNFOLDED + 1) * _TIGHTEST_STRIP
    height = top + _NARROWEST_BACK * (variant.piles - 1) + pile_height + 8
    trays, panel = [(0, BAR_HEIGHT, _WIDTH, floor)], None
    if shows_stock:
        panel = _wide_panel(height)
        trays.append((0, height, _WIDTH, height := height + _WIDE_PANEL_HEIGHT))
    band, pitch = _band(variant, height, shows_stock), (card.height + 4) // variant.decks
    return Layout(
        size=(_WIDTH, band[3] if band else height),
        card=card,
        top_card=card,
        foundation_card=card._replace(height=pitch - 4),
        stock=(columns[0], _TOP),
        waste=(columns[1], _TOP),
        waste_step=(62, 0),
        reserve=None,
        foundations=tuple(tuple((x, _TOP + copy * pitch) for copy in range(variant.decks)) for x in columns[-4:]),
        piles=tuple((x, top) for x in columns),
        pile_height=pile_height,
        trays=tuple(trays),
        tight_strip=_TIGHTEST_STRIP,
        panel=panel,
        band=band,
    )


def _columns(piles: int, card: Shape, left: int = 0) -> list[int]:
    """Each pile's left edge, with the piles centred in the room to the right of `left`."""
    pitch = min(card.width + 48, (_WIDTH - left - 6) // piles)
    first = left + (_WIDTH - left - pitch * (piles - 1) - card.width) // 2
    return [first + index * pitch for index in range(piles)]


def _wide_panel(tray_top: int) -> StockPanel:
    return StockPanel(Shape(112, 42, 40), tuple((12 + 118 * group, tray_top + 38) for group in range(8)), (0, 44))


def _band(variant: Variant, top: int, shows_stock: bool) -> Box | None:
    if variant.open_reserve:  # these cards lie face up, so they show whatever the player's setting
        rows = math.ceil((variant.reserve - 1) / CHIPS_IN_BAND_ROW)
    else:
        rows = shows_stock * (1 if variant.reserve + variant.dealt_face_down <= RANKS else 2)
    return (0, top, _WIDTH, top + 6 + BAND_ROW * rows) if rows else None
