"""A table in the search's numbers. Python code reads and keeps positions, and the core copies them onto its board."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.search.cards import DECK, HIDDEN, SUITS, card_of, numbers_of
from bot.search.native import core
from bot.search.steps import DRAW_STEP, NO_PILE, Step


class Position(NamedTuple):
    """Piles run from bottom to top. A position made from a view has HIDDEN for each card that has not been seen."""

    variant: Variant
    base: int
    tableau: tuple[bytes, ...]  # the face-up cards
    face_down: tuple[bytes, ...]
    reserve: bytes
    talon: bytes  # the waste and then the stock, in drawing order
    waste: int  # how many talon cards are in the waste
    wanted: bytes  # the card that each foundation takes next
    turnovers: int | None

    def steps(self) -> list[Step]:
        """Every legal step. Of several spaces, only the first is used."""
        return core.Moves(core.Board(self, 0), False).legal_steps()

    def after(self, *steps: Step) -> "Position":
        reached: Position = core.position_after(self, steps)
        return reached

    def drawn(self) -> "Position":
        """After one draw. Cards that it turns up for the first time are still HIDDEN."""
        return self.after(DRAW_STEP)

    def drawn_out(self) -> "Position":
        """At the end of the pass, where passes are unlimited. From there, drawing on puts no card out of reach."""
        return self._replace(waste=len(self.talon)) if self.turnovers is None else self

    def along(self, steps: Iterable[Step]) -> list["Position"]:
        """This position, and the position after each step."""
        return list(accumulate(steps, Position.after, initial=self))

    def draws_to_reach(self) -> dict[int, int]:
        """For each talon place that drawing can bring to the top of the waste, how many draws that takes."""
        return core.Moves(core.Board(self, 0), False).draws_to_reach()

    def in_reach(self) -> set[int]:
        """The seen talon cards that drawing alone brings to the top of the waste, in this pass or the next."""
        all_seen = self._replace(talon=self.talon.replace(bytes([HIDDEN]), b"\0"))
        return {self.talon[place] for place in all_seen.draws_to_reach()} - {HIDDEN}

    def footing(self, step: Step) -> int | None:
        """The tableau card that a step builds on."""
        return None if step.target == NO_PILE or step.into_space else self.tableau[step.target][-1]

    def card(self, number: int) -> Card:
        return card_of(number, self.base)

    @property
    def is_won(self) -> bool:
        return not (self.talon or self.reserve or any(self.tableau))

    @property
    def left_to_turn_up(self) -> int:
        """How many cards are in the reserve, or face down in the tableau."""
        return len(self.reserve) + sum(map(len, self.face_down))

    @property
    def unseen_stock(self) -> int:
        return self.talon.count(HIDDEN, self.waste)

    @property
    def hidden(self) -> bytes:
        """The cards that HIDDEN stands for, found by elimination, and sorted."""
        out = Counter(card for wanted in self.wanted for card in range(wanted, DECK, 4))
        out.subtract(b"".join((*self.tableau, *self.face_down, self.reserve, self.talon)))
        return bytes(sorted(out.elements()))

    @property
    def is_complete(self) -> bool:
        """Whether every card's place is known, if only by elimination."""
        return not self.unseen_stock and len(set(self.hidden)) <= 1

    @property
    def whole(self) -> "Position":
        """With the hidden cards put back. Their places are the real ones only if `is_complete`."""
        return self.with_hidden(self.hidden)

    def with_hidden(self, cards: Iterable[int]) -> "Position":
        """With these cards in place of HIDDEN: the reserve's and each pile's from the top down, then the talon's."""
        coming = iter(cards)

        def filled(pile: bytes) -> bytes:
            return bytes(next(coming, card) if card == HIDDEN else card for card in pile)

        reserve = filled(self.reserve[::-1])[::-1]
        piles = [(filled(up), filled(down[::-1])[::-1]) for up, down in zip(self.tableau, self.face_down, strict=True)]
        tableau, face_down = zip(*piles, strict=True)
        return self._replace(reserve=reserve, tableau=tableau, face_down=face_down, talon=filled(self.talon))


def position_of(table: Table) -> Position:
    """With every card known."""
    return _position(table, table.face_down, table.reserve, table.waste + table.stock, len(table.waste))


def seen_position(view: View) -> Position:
    """With only the cards that the player has seen."""
    face_down = [[None] * count for count in view.face_down]
    reserve = [None] * (view.reserve_count - len(view.reserve_cards)) + list(view.reserve_cards)
    return _position(view, face_down, reserve, view.seen, view.waste_count)


_Cards = Iterable[Card | None]


def _position(table: Table | View, face_down: Iterable[_Cards], reserve: _Cards, talon: _Cards, waste: int) -> Position:
    base = table.base
    return Position(
        table.variant,
        base,
        tuple(numbers_of(pile, base) for pile in table.tableau),
        tuple(numbers_of(pile, base) for pile in face_down),
        numbers_of(reserve, base),
        numbers_of(talon, base),
        waste,
        bytes(4 * height + number for number, suit in enumerate(SUITS) for height in table.foundations[suit]),
        table.turnovers,
    )
