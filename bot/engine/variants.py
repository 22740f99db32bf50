"""Rules as data. An id keeps its rules for good, because saved games replay under them."""

from dataclasses import dataclass

from bot.text.messages import Message, msg


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    name: Message
    code_letter: str  # starts this variant's deal codes
    decks: int = 1
    reserve: int = 13
    piles: int = 4
    draw: int = 3
    partial_runs: bool = True
    builds_on_base: bool = True
    only_waste_fills_spaces: bool = False
    take_backs: bool = True

    @property
    def cards(self) -> int:
        return 52 * self.decks

    @property
    def stock(self) -> int:
        return self.cards - self.reserve - 1 - self.piles


CANFIELD = Variant("canfield", msg("Canfield"), "C")
QUADRUPLE = Variant("quadruple", msg("Quadruple Canfield"), "Q", decks=4, reserve=39, piles=8)
DRAW_ONE = Variant("draw-one", msg("Draw-One Canfield"), "N", draw=1)
DOUBLE = Variant("double", msg("Double Canfield"), "D", decks=2, piles=5)
TRIPLE = Variant("triple", msg("Triple Canfield"), "T", decks=3, reserve=26, piles=7)
STRICT = Variant(
    "strict",
    msg("Strict Canfield"),
    "S",
    partial_runs=False,
    builds_on_base=False,
    only_waste_fills_spaces=True,
    take_backs=False,
)

VARIANTS = {variant.id: variant for variant in (CANFIELD, QUADRUPLE, DRAW_ONE, DOUBLE, TRIPLE, STRICT)}
MOST_PILES = max(variant.piles for variant in VARIANTS.values())
