"""The whole position, face-down cards included. Tables are immutable: a move returns a new one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import reduce
from itertools import islice

from bot.engine.cards import ONE_DECK, RANKS, Card, Cards, Suit
from bot.engine.errors import Unreadable
from bot.engine.moves import Area, Draw, Move, Transfer
from bot.engine.rules import check, legal_moves
from bot.engine.variants import Variant
from bot.engine.view import WASTE_SHOWN, Foundations, View
from bot.text.messages import joined, msg, plural, verbatim


@dataclass(frozen=True, slots=True)
class Table:
    """Piles run from bottom to top, except the stock, which is in drawing order.

    >>> from bot.engine.moves import DRAW
    >>> from bot.engine.variants import CANFIELD
    >>> table = Table.deal(CANFIELD, ONE_DECK)
    >>> [str(card) for card in table.play(DRAW).view().waste]
    ['6♦', '7♦', '8♦']
    """

    variant: Variant
    base: int
    stock: Cards
    waste: Cards
    reserve: Cards
    tableau: tuple[Cards, ...]  # each pile's face-up cards
    foundations: Foundations
    stock_seen: bool = False
    taken_back: frozenset[int] = frozenset()  # piles topped by a card just back from a foundation
    _: KW_ONLY
    face_down: tuple[Cards, ...]  # the cards under each pile's face-up cards
    turnovers: int | None  # how many more times the waste can be turned over. None is unlimited.

    @classmethod
    def deal(cls, variant: Variant, deck: Cards) -> "Table":
        """Deals the deck in this order: the reserve, the base card, the tableau in rows, and the stock."""
        check_deck(variant, deck)
        home = [card for card in deck if variant.base_starts_home and card.rank == variant.base]
        cards = iter([card for card in deck if card not in home])
        reserve = tuple(islice(cards, variant.reserve))
        if (base := variant.base) is None:
            base_card = next(cards)
            base, home = base_card.rank, [base_card]
        piles: list[Cards] = [()] * variant.piles
        for row in range(variant.piles if variant.staircase else 1):
            piles[row:] = [(*pile, next(cards)) for pile in piles[row:]]
        return cls(
            variant,
            base,
            stock=tuple(cards),
            waste=(),
            reserve=reserve,
            tableau=tuple(pile[-1:] for pile in piles),
            foundations=foundations_under(home, base, variant.decks),
            face_down=tuple(pile[:-1] for pile in piles),
            turnovers=variant.turnovers,
        )

    @property
    def home(self) -> int:
        return sum(map(sum, self.foundations))

    @property
    def won(self) -> bool:
        return self.home == self.variant.cards

    def view(self) -> View:
        return View(
            variant=self.variant,
            base=self.base,
            stock_count=len(self.stock),
            waste_count=len(self.waste),
            waste=self.waste[-WASTE_SHOWN:],
            reserve_count=len(self.reserve),
            reserve_cards=self.reserve if self.variant.open_reserve else self.reserve[-1:],
            tableau=self.tableau,
            face_down=tuple(map(len, self.face_down)),
            foundations=self.foundations,
            taken_back=self.taken_back,
            seen_stock=self.waste + self.stock if self.stock_seen else None,
            buried_waste=self.waste[:-WASTE_SHOWN],
            turnovers=self.turnovers,
        )

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.view())

    def play(self, move: Move) -> "Table":
        """The table after this move. Raises IllegalMove."""
        view = self.view()
        check(view, move)
        return self._draw() if isinstance(move, Draw) else self._transfer(move, view)

    def play_all(self, moves: Iterable[Move]) -> "Table":
        return reduce(Table.play, moves, self)

    def _draw(self) -> "Table":
        stock, waste, turnovers = self.stock, self.waste, self.turnovers
        if not stock:
            stock, waste, turnovers = waste, (), None if turnovers is None else turnovers - 1
        drawn, left = stock[: self.variant.draw], stock[self.variant.draw :]
        return replace(
            self, stock=left, waste=waste + drawn, stock_seen=self.stock_seen or not left, turnovers=turnovers
        )

    def _transfer(self, move: Transfer, view: View) -> "Table":
        waste, reserve, foundations, tableau = self.waste, self.reserve, self.foundations, list(self.tableau)
        face_down, taken_back = self.face_down, self.taken_back - {move.source, move.target}
        lead = view.lead_card(move)
        cards: Cards = (lead,)
        if isinstance(move.source, int):
            pile = tableau[move.source]
            tableau[move.source], cards = pile[: -move.count], pile[-move.count :]
            if not tableau[move.source] and (under := face_down[move.source]):
                tableau[move.source] = under[-1:]
                face_down = (*face_down[: move.source], under[:-1], *face_down[move.source + 1 :])
            elif not tableau[move.source] and self.variant.reserve_fills_spaces:
                tableau[move.source], reserve = reserve[-1:], reserve[:-1]
        elif move.source is Area.WASTE:
            waste = waste[:-1]
        elif move.source is Area.RESERVE:
            reserve = reserve[:-1]
        else:
            foundations = _resized(foundations, lead, view.height_under(lead) + 1, -1)

        if isinstance(move.target, int):
            tableau[move.target] += cards
            if move.source is Area.FOUNDATION:
                taken_back |= {move.target}
        else:
            foundations = _resized(foundations, lead, view.height_under(lead), +1)
        return replace(
            self,
            waste=waste,
            reserve=reserve,
            tableau=tuple(tableau),
            face_down=face_down,
            foundations=foundations,
            taken_back=taken_back,
        )


def reveals_secret(before: Table, after: Table) -> bool:
    """Whether the moves from one table to the other turned up a card that the player could not have looked at freely.

    Undoing such moves is a way to peek. Where passes are unlimited, anyone may look through the stock.
    """
    earlier, later = before.view(), after.view()
    drew_new_card = earlier.turnovers is not None and later.seen.count(None) < earlier.seen.count(None)
    return drew_new_card or later.face_down_count < earlier.face_down_count


def foundations_under(tops: Iterable[Card], base: int, decks: int) -> Foundations:
    """The foundations that have these cards on top. The others are empty."""
    heights: list[list[int]] = [[] for _ in Suit]
    for card in tops:
        heights[card.suit].append((card.rank - base) % RANKS + 1)
    return tuple((*sorted(each, reverse=True), *[0] * (decks - len(each))) for each in heights)


def _resized(foundations: Foundations, card: Card, height: int, change: int) -> Foundations:
    heights = list(foundations[card.suit])
    heights[heights.index(height)] += change
    return (*foundations[: card.suit], tuple(sorted(heights, reverse=True)), *foundations[card.suit + 1 :])


def check_deck(variant: Variant, deck: Cards) -> None:
    if len(deck) != variant.cards:
        raise Unreadable(
            plural(
                "{game} needs a deck of {count} card, and this one has {given}.",
                "{game} needs a deck of {count} cards, and this one has {given}.",
                variant.cards,
                game=variant.name,
                given=len(deck),
            )
        )
    given, needed = Counter(deck), Counter(ONE_DECK * variant.decks)
    if given != needed:
        extra, missing = (joined(map(verbatim, list(cards)[:6])) for cards in (given - needed, needed - given))
        raise Unreadable(
            msg("That deck has too many of {extra} and too few of {missing}.", extra=extra, missing=missing)
        )
