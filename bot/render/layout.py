"""Where everything goes. A variant's layout is fixed, so its picture never changes size."""

from dataclasses import dataclass
from functools import cache

from bot.engine.cards import Suit
from bot.engine.variants import Variant
from bot.render.sprites import Shape

Spot = tuple[int, int]
Box = tuple[int, int, int, int]

BAR_HEIGHT = 62
LONGEST_UNFOLDED = 13
_MOST_PILES_BETWEEN_TRAYS = 5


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
    foundation_labels: tuple[Spot, ...]
    piles: tuple[Spot, ...]
    trays: tuple[Box, ...]

    def step(self, rows: int) -> int:
        """How far each card of a pile sits below the last: roomy, until the pile needs the space."""
        room = (LONGEST_UNFOLDED - 1) * self.card.strip
        return min(self.card.strip + 6, room // max(1, rows - 1))


@cache
def layout_for(variant: Variant) -> Layout:
    return _between_trays(variant) if variant.piles <= _MOST_PILES_BETWEEN_TRAYS else _under_a_tray(variant)


def _between_trays(variant: Variant) -> Layout:
    """Few piles leave room at the sides, so the tableau gets the whole height."""
    card, pitch, top, height = Shape(128, 172, 50), 144, 116, 904
    width = 2 * 176 + variant.piles * pitch - 16
    right, suit_pitch = width - 18 - card.width, 200
    chip_pitch = (suit_pitch - 20) // variant.decks
    foundation = card if variant.decks == 1 else Shape(card.width, chip_pitch - 8, card.strip)
    return Layout(
        size=(width, height),
        card=card,
        foundation_card=foundation,
        stock=(18, top),
        waste=(18, 362),
        waste_step=(0, 54),
        reserve=(18, top + 3 * suit_pitch),
        foundations=tuple(
            tuple((right, top + suit * suit_pitch + copy * chip_pitch) for copy in range(variant.decks))
            for suit in Suit
        ),
        foundation_labels=((right, top),),
        piles=tuple((176 + index * pitch, top) for index in range(variant.piles)),
        trays=((0, BAR_HEIGHT, 162, height), (width - 162, BAR_HEIGHT, width, height)),
    )


def _under_a_tray(variant: Variant) -> Layout:
    card, chip, width, top = Shape(110, 132, 43), Shape(110, 45, 43), 952, 108
    columns = [10 + 118 * index for index in range(8)]
    tray_bottom = top + 49 * variant.decks + 6
    tableau_top, pitch = tray_bottom + 46, (width - 18 - card.width) // (variant.piles - 1)
    return Layout(
        size=(width, tableau_top + (LONGEST_UNFOLDED - 1) * card.strip + card.height + 8),
        card=card,
        foundation_card=chip,
        stock=(columns[0], top),
        waste=(columns[1], top),
        waste_step=(59, 0),
        reserve=(columns[3], top),
        foundations=tuple(
            tuple((columns[4 + suit], top + 49 * copy) for copy in range(variant.decks)) for suit in Suit
        ),
        foundation_labels=tuple((x, top) for x in columns[4:]),
        piles=tuple((10 + index * pitch, tableau_top) for index in range(variant.piles)),
        trays=((0, BAR_HEIGHT, width, tray_bottom),),
    )
