"""Where everything goes. A variant's layout is fixed, so its picture never changes size."""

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
KNOWN_ROW = 50  # of the band that lists the reserve's cards
TOP_CARD = Shape(112, 150, 48)  # the stock, waste and reserve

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
    card: Shape
    foundation_card: Shape
    stock: Spot
    waste: Spot
    waste_step: Spot
    reserve: Spot
    foundations: tuple[tuple[Spot, ...], ...]  # by suit
    piles: tuple[Spot, ...]
    trays: tuple[Box, ...]
    tight_strip: int = 44  # all that shows of each card in the longest piles
    panel: StockPanel | None = None
    known: Box | None = None  # the band for the reserve's known cards, along the foot

    @property
    def _room(self) -> int:
        return (self.known[1] if self.known else self.size[1]) - self.piles[0][1] - 8

    def card_in(self, rows: int) -> Shape:
        """Cards are large, until their pile needs the space."""
        if (rows - 1) * self.card.strip + self.card.height <= self._room:
            return self.card
        return Shape(self.card.width, self._room - (LONGEST_UNFOLDED - 1) * self.tight_strip, self.tight_strip)

    def step(self, rows: int) -> int:
        """How far each card of a pile sits below the last."""
        card = self.card_in(rows)
        return min(card.strip + 6, (self._room - card.height) // max(1, rows - 1))


def rows_of_three(left: int, top: int, rows: int, columns: int = 1) -> StockPanel:
    spots = tuple((left + 376 * column, top + 53 * row) for column in range(columns) for row in range(rows))
    return StockPanel(Shape(114, 47, 42), spots, (118, 0))


@cache
def layout_for(variant: Variant, shows_stock: bool = True) -> Layout:
    """Few piles leave room for the seen stock beside them. Above many, it is a band."""
    foundation_pitch = max(46, (TOP_CARD.height + 4) // variant.decks)
    foundation = Shape(92, foundation_pitch - 4, 42)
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
        card, tight_strip = TOP_CARD, 41
        if shows_stock:
            top -= 12
            panel = StockPanel(Shape(112, 42, 40), tuple((12 + 118 * group, top) for group in range(8)), (0, 44))
            trays.append((0, floor, _WIDTH, top + 140))
            top += 140 + LABEL_HEIGHT
        height = top + (LONGEST_UNFOLDED + 1) * tight_strip + 8
    pitch = min(card.width + 48, (_WIDTH - left - 6) // variant.piles)
    left += (_WIDTH - left - pitch * (variant.piles - 1) - card.width) // 2
    columns = [_FOUNDATION_SIDE + 10 + 97 * suit for suit in Suit]
    known_rows = 1 if variant.reserve <= RANKS else 2
    known = (0, height, _WIDTH, height + 6 + KNOWN_ROW * known_rows) if shows_stock else None
    return Layout(
        size=(_WIDTH, known[3] if known else height),
        card=card,
        foundation_card=foundation,
        stock=(12, _TOP),
        waste=(136, _TOP),
        waste_step=(57, 0),
        reserve=(_STOCK_SIDE + 22, _TOP),
        foundations=tuple(tuple((x, _TOP + copy * foundation_pitch) for copy in range(variant.decks)) for x in columns),
        piles=tuple((left + index * pitch, top) for index in range(variant.piles)),
        trays=tuple(trays),
        tight_strip=tight_strip,
        panel=panel,
        known=known,
    )
