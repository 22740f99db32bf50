"""The table as a picture: cached sprites pasted onto a palette canvas."""

from collections.abc import Sequence

from PIL import Image

from bot.engine.cards import RANK_LABELS, Card, Cards, Suit
from bot.engine.moves import Area, Pile, pile_name
from bot.engine.view import WASTE_SHOWN, View
from bot.render.canvas import Canvas
from bot.render.celebration import celebration
from bot.render.layout import BAR_HEIGHT, LONGEST_UNFOLDED, TOP_CARD, Spot, layout_for
from bot.render.marks import Marks
from bot.render.png import encode
from bot.render.seen_stock import paint_panel
from bot.render.sprites import Shape, Tint, back_sprite, card_sprite, fold_sprite, outline_mask, space_sprite
from bot.render.theme import Colour, Theme
from bot.text.catalogues import ENGLISH
from bot.text.messages import msg_as

_KEPT_ABOVE_FOLD = 3
_RESERVE_EDGES, _RESERVE_STEP = 3, 9


def table_png(view: View, marks: Marks, theme: Theme, locale: str = ENGLISH) -> bytes:
    return encode(draw_table(view, marks, theme, locale))


def draw_table(view: View, marks: Marks, theme: Theme, locale: str = ENGLISH) -> Image.Image:
    painter = _Painter(view, marks, theme, locale)
    painter.frame()
    painter.stock()
    painter.waste()
    painter.reserve()
    painter.foundations()
    if view.won:
        painter.celebrate()
    else:
        painter.seen_stock()
        painter.tableau()
    return painter.image


class _Painter(Canvas):
    def __init__(self, view: View, marks: Marks, theme: Theme, locale: str) -> None:
        self.view, self.marks, self.layout = view, marks, layout_for(view.variant, theme.shows_stock)
        super().__init__(theme, self.layout.size, theme.felt, locale)
        self.tint, self.accent = (Tint.HINTED, theme.hint) if marks.is_hint else (Tint.MOVED, theme.gold)

    def frame(self) -> None:
        view = self.view
        for tray in self.layout.trays:
            self.fill(tray, self.theme.tray)
        self.bar(
            view.variant.name,
            msg_as("picture", "base {rank}", rank=RANK_LABELS[view.base]),
            msg_as("picture", "{home}/{cards} home", home=view.home, cards=view.variant.cards),
        )
        self.fill((0, BAR_HEIGHT - 5, self.image.width * view.home // view.variant.cards, BAR_HEIGHT), self.theme.gold)

    def stock(self) -> None:
        theme, count, spot = self.theme, self.view.stock_count, self.layout.stock
        self.name_pile("", msg_as("picture", "stock"), spot, TOP_CARD.width, theme.tray)
        if count:
            self.image.paste(back_sprite(theme, TOP_CARD, str(count)), spot, outline_mask(TOP_CARD))
        else:
            self.image.paste(space_sprite(theme, TOP_CARD, theme.tray, "0"), spot)
        if Area.STOCK in self.marks.piles:
            self.ring(spot, spot, TOP_CARD, self.accent)

    def waste(self) -> None:
        spot, step = self.layout.waste, self.layout.waste_step
        self.name_pile(Area.WASTE, msg_as("picture", "waste"), spot, TOP_CARD.width + 2 * step[0], self.theme.tray)
        order, top = self.marks.order, self.view.waste_count - 1
        number = order.get((Area.WASTE, 0)) or order.get((Area.STOCK, top))
        steps = {len(self.view.waste) - 1: number} if number else {}
        centred = (spot[0] + step[0] * (WASTE_SHOWN - max(1, len(self.view.waste))) // 2, spot[1])
        self._pile(Area.WASTE, self.view.waste, TOP_CARD, centred, step, self.theme.tray, steps)

    def reserve(self) -> None:
        view, theme, (x, y) = self.view, self.theme, self.layout.reserve
        # Translators: one short word over a card, as are "stock" and "waste". It is made smaller to fit.
        self.name_pile(Area.RESERVE, msg_as("picture", "reserve"), (x - 16, y), TOP_CARD.width + 56, theme.felt)
        for edge in range(min(_RESERVE_EDGES, view.reserve_count - 1), 0, -1):
            self.image.paste(back_sprite(theme, TOP_CARD, ""), (x + _RESERVE_STEP * edge, y), outline_mask(TOP_CARD))
        steps = self._steps_in(Area.RESERVE)
        self._pile(Area.RESERVE, view.movable(Area.RESERVE), TOP_CARD, (x, y), (0, 0), theme.felt, steps)
        if view.reserve_count:
            corner = (x + TOP_CARD.width + 8, y + TOP_CARD.height - 16)
            self.tag(str(view.reserve_count), 44, theme.paper, theme.back, corner)

    def foundations(self) -> None:
        view, theme, shape = self.view, self.theme, self.layout.foundation_card
        first = self.layout.foundations[0][0]
        self.name_pile(
            Area.FOUNDATION, msg_as("picture", "foundations"), first, self.image.width - 10 - first[0], theme.tray
        )
        for suit in Suit:
            for copy, (height, spot) in enumerate(
                zip(view.foundations[suit], self.layout.foundations[suit], strict=True)
            ):
                marked = (suit, copy) in self.marks.foundations
                if height:
                    sprite = card_sprite(theme, shape, view.foundation_card(suit, height), self._tint(marked))
                    self.image.paste(sprite, spot, outline_mask(shape))
                else:
                    self.image.paste(space_sprite(theme, shape, theme.tray, Card(view.base, suit)), spot)
                if marked:
                    self.ring(spot, spot, shape, self.accent)

    def seen_stock(self) -> None:
        """A step of a plan whose card is not in the picture is numbered on the stock."""
        panel, (x, y) = self.layout.panel, self.layout.stock
        shown = paint_panel(self, panel, self.view, self.marks) if panel else set()
        shown.add(self.view.waste_count - 1)
        if unshown := [step for place, step in self._steps_in(Area.STOCK).items() if place not in shown]:
            self.step_number(min(unshown), (x + TOP_CARD.width // 2, y + 24))

    def tableau(self) -> None:
        layout, felt = self.layout, self.theme.felt
        for index, (cards, spot) in enumerate(zip(self.view.tableau, layout.piles, strict=True)):
            rows = _folded(cards)
            steps = {_first_of_top(rows, len(cards) - place): step for place, step in self._steps_in(index).items()}
            self.name_pile(pile_name(index), "", spot, layout.card.width, felt)
            self._pile(index, rows, layout.card_in(len(rows)), spot, (0, layout.step(len(rows))), felt, steps)

    def celebrate(self) -> None:
        (width, height), top = self.image.size, self.layout.trays[0][3]
        self.image.paste(celebration(self.theme, width, height - top, self.locale), (0, top))

    def _tint(self, marked: bool) -> Tint:
        return self.tint if marked else Tint.PLAIN

    def _steps_in(self, pile: Pile) -> dict[int, int]:
        return {place: step for (where, place), step in self.marks.order.items() if where == pile}

    def _pile(
        self,
        pile: Pile,
        rows: Sequence[Card | int],
        shape: Shape,
        spot: Spot,
        step: Spot,
        ground: Colour,
        numbered: dict[int, int],
    ) -> None:
        marked = self.marks.piles.get(pile, 0)
        spots = [(spot[0] + step[0] * row, spot[1] + step[1] * row) for row in range(max(1, len(rows)))]
        if not rows:
            self.image.paste(space_sprite(self.theme, shape, ground), spot)
        first_marked = _first_of_top(rows, marked)
        for row, (card, at) in enumerate(zip(rows, spots, strict=False)):
            face = shape
            if row < len(rows) - 1:
                face = shape._replace(narrow=True) if step[0] else shape.under_another()
            if isinstance(card, int):
                sprite = fold_sprite(self.theme, face, card)
            else:
                sprite = card_sprite(self.theme, face, card, self._tint(row >= first_marked or row in numbered))
            self.image.paste(sprite, at, outline_mask(face))
        if marked:
            self.ring(spots[min(first_marked, len(spots) - 1)], spots[-1], shape, self.accent)
        for row, (x, y) in enumerate(spots):
            if row in numbered:
                self.step_number(numbered[row], (x + shape.width // 2 + 2, y + shape.strip // 2 + 2))


def _folded(cards: Cards) -> Sequence[Card | int]:
    """A pile's rows. In a long one, a count stands in for the cards in the middle."""
    if len(cards) <= LONGEST_UNFOLDED:
        return cards
    hidden = len(cards) - LONGEST_UNFOLDED + 1
    return (*cards[:_KEPT_ABOVE_FOLD], hidden, *cards[_KEPT_ABOVE_FOLD + hidden :])


def _first_of_top(rows: Sequence[Card | int], cards: int) -> int:
    """The row where a pile's top so many cards begin."""
    first = len(rows)
    while cards > 0 and first:
        first -= 1
        row = rows[first]
        cards -= row if isinstance(row, int) else 1
    return first
