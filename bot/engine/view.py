"""What the player has seen. It holds no unseen card, so nothing made from it can give one away."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

from bot.engine.cards import ONE_DECK, RANKS, Card, Cards, Suit
from bot.engine.moves import Area, Pile, Transfer
from bot.engine.variants import Variant

WASTE_SHOWN = 3

# For each suit, the heights of its foundations from the tallest down. Height and base rank give the top card.
Foundations = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class View:
    variant: Variant
    base: int
    stock_count: int
    waste_count: int
    waste: Cards  # the cards that show, bottom to top
    reserve_count: int
    reserve_cards: Cards  # the cards that show, bottom to top: all of an open reserve, or else its top card
    tableau: tuple[Cards, ...]  # each pile's face-up cards
    face_down: tuple[int, ...]  # how many cards lie face down under each pile's face-up cards
    foundations: Foundations
    taken_back: frozenset[int]
    seen_stock: Cards | None  # waste then stock, in drawing order, once the stock has been seen
    buried_waste: Cards  # under the cards that show. Each was turned up on its way there.
    turnovers: int | None  # how many more times the waste can be turned over. None is unlimited.
    hides_hints: bool = False  # nothing that is shown may favour one move over another

    @property
    def reserve_top(self) -> Card | None:
        return self.reserve_cards[-1] if self.reserve_cards else None

    @property
    def face_down_count(self) -> int:
        """How many cards lie face down in the reserve and the tableau."""
        return self.reserve_count - len(self.reserve_cards) + sum(self.face_down)

    @property
    def seen(self) -> tuple[Card | None, ...]:
        """The waste from the bottom, then the stock in drawing order, with None for a card not yet turned up."""
        if self.seen_stock is not None:
            return self.seen_stock
        known = self.buried_waste + self.waste
        return (None,) * (self.waste_count - len(known)) + known + (None,) * self.stock_count

    def without_memory(self) -> "View":
        """Only what lies face up, for a player who keeps track of the stock alone."""
        return replace(self, seen_stock=None, buried_waste=())

    @property
    def unseen(self) -> Cards:
        """Every card that has not been turned up, found by elimination, and sorted by rank and suit."""
        cards = Counter(
            card for card in ONE_DECK for height in self.foundations[card.suit] if height <= self.height_under(card)
        )
        cards -= Counter(chain(*self.tableau, self.reserve_cards, filter(None, self.seen)))
        return tuple(sorted(cards.elements()))

    @property
    def hidden(self) -> Cards | None:
        """The face-down cards of the reserve and the tableau, sorted. None until the stock is seen."""
        return None if self.seen_stock is None else self.unseen

    @property
    def home(self) -> int:
        return sum(map(sum, self.foundations))

    @property
    def won(self) -> bool:
        return self.home == self.variant.cards

    @property
    def draws_in_pass(self) -> int:
        """How many draws empty the stock."""
        return -(-self.stock_count // self.variant.draw)

    @property
    def can_draw(self) -> bool:
        return bool(self.stock_count or (self.waste_count and self.turnovers != 0))

    def foundation_card(self, suit: Suit, height: int) -> Card:
        """The top card of a foundation of this height."""
        return Card((self.base + height - 1) % RANKS, suit)

    def foundation_tops(self) -> list[Card]:
        return [self.foundation_card(suit, height) for suit in Suit for height in self.foundations[suit] if height]

    def height_under(self, card: Card) -> int:
        """How many cards a foundation must hold to take this one."""
        return (card.rank - self.base) % RANKS

    def fits_home(self, card: Card) -> bool:
        return self.height_under(card) in self.foundations[card.suit]

    def movable(self, pile: Pile) -> Cards:
        """The cards of a pile that a move could lift, bottom to top."""
        if isinstance(pile, int):
            return self.tableau[pile]
        if pile is Area.WASTE:
            return self.waste[-1:]
        return self.reserve_cards[-1:] if pile is Area.RESERVE else ()

    def lead_card(self, move: Transfer) -> Card:
        """The card of a legal move that lands on the target."""
        return move.card or self.movable(move.source)[-move.count]
