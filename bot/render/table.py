"""The table as a picture: cached sprites pasted onto a palette canvas."""

import io
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import RANK_LABELS, Card, Cards, Suit
from bot.engine.moves import Area, Pile, pile_name
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.render.celebration import celebration
from bot.render.layout import BAR_HEIGHT, LONGEST_UNFOLDED, Spot, layout_for
from bot.render.marks import Marks
from bot.render.sprites import CORNER, Shape, Tint, back_sprite, card_sprite, label_sprite, outline_mask, space_sprite
from bot.render.theme import Colour, Theme, palette_index, to_palette
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, msg_as, translate

_LABEL_SIZE, _TITLE_SIZE = 32, 34
_KEPT_ABOVE_FOLD = 3


def table_png(view: View, marks: Marks, theme: Theme, locale: str = ENGLISH) -> bytes:
    return encode(draw_table(view, marks, theme, locale))


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def draw_table(view: View, marks: Marks, theme: Theme, locale: str = ENGLISH) -> Image.Image:
    painter = _Painter(view, marks, theme, locale)
    painter.bar()
    painter.stock()
    painter.waste()
    painter.reserve()
    painter.foundations()
    if view.won:
        painter.celebrate()
    else:
        painter.tableau()
    return painter.image


@lru_cache(maxsize=8)
def _bare_table(variant: Variant, theme: Theme) -> Image.Image:
    layout = layout_for(variant)
    image = Image.new("RGB", layout.size, theme.felt)
    for tray in layout.trays:
        image.paste(theme.tray, tray)
    image.paste(theme.bar, (0, 0, image.width, BAR_HEIGHT))
    return to_palette(image, theme)


class _Painter:
    def __init__(self, view: View, marks: Marks, theme: Theme, locale: str) -> None:
        self.view, self.marks, self.theme, self.locale = view, marks, theme, locale
        self.layout = layout_for(view.variant)
        self.image = _bare_table(view.variant, theme).copy()
        self.draw = ImageDraw.Draw(self.image)
        self.tint, self.accent = (Tint.HINTED, theme.hint) if marks.is_hint else (Tint.MOVED, theme.gold)

    def bar(self) -> None:
        view, theme, width = self.view, self.theme, self.image.width
        title = self._title(view.variant.name, theme.label)
        base = self._title(msg_as("picture", "base {rank}", rank=RANK_LABELS[view.base]), theme.faint)
        home = self._title(
            msg_as("picture", "{home}/{cards} home", home=view.home, cards=view.variant.cards), theme.gold
        )
        self.image.paste(title, (16, 11))
        self.image.paste(base, (title.width + 52, 11))
        self.image.paste(home, (width - 16 - home.width, 11))
        progress = (0, BAR_HEIGHT - 5, width * view.home // view.variant.cards, BAR_HEIGHT)
        self.image.paste(palette_index(theme, theme.gold), progress)

    def stock(self) -> None:
        view, shape, spot = self.view, self.layout.card, self.layout.stock
        self._label(msg_as("picture", "stock"), spot, self.theme.tray)
        if view.stock_count:
            self.image.paste(back_sprite(self.theme, shape, str(view.stock_count)), spot, outline_mask(shape))
        else:
            self.image.paste(space_sprite(self.theme, shape, self.theme.tray, "0"), spot)
        if Area.STOCK in self.marks.piles:
            self._ring(spot, spot, shape)

    def waste(self) -> None:
        (x, y), (across, down) = self.layout.waste, self.layout.waste_step
        last = max(0, len(self.view.waste) - 1)
        self._label("w", (x + across * last, y), self.theme.tray)
        self._pile(Area.WASTE, self.view.waste, (x, y), (across, down), self.theme.tray)

    def reserve(self) -> None:
        self._label(f"r ({self.view.reserve_count})", self.layout.reserve, self.theme.tray)
        self._pile(Area.RESERVE, self.view.movable(Area.RESERVE), self.layout.reserve, (0, 0), self.theme.tray)

    def foundations(self) -> None:
        view, theme, shape = self.view, self.theme, self.layout.foundation_card
        for spot in self.layout.foundation_labels:
            self._label("f", spot, theme.tray)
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
                    self._ring(spot, spot, shape)

    def tableau(self) -> None:
        for index, (cards, spot) in enumerate(zip(self.view.tableau, self.layout.piles, strict=True)):
            rows = _folded(cards)
            self._label(pile_name(index), spot, self.theme.felt)
            self._pile(index, rows, spot, (0, self.layout.step(len(rows))), self.theme.felt)

    def celebrate(self) -> None:
        left, right = self.layout.piles[0][0], self.layout.piles[-1][0] + self.layout.card.width
        top = self.layout.piles[0][1] - 40
        self.image.paste(celebration(self.theme, right - left, self.image.height - top, self.locale), (left, top))

    def _tint(self, marked: bool) -> Tint:
        return self.tint if marked else Tint.PLAIN

    def _title(self, text: Message, ink: Colour) -> Image.Image:
        return label_sprite(self.theme, translate(text, self.locale), _TITLE_SIZE, ink, self.theme.bar)

    def _label(self, text: str, above: Spot, ground: Colour) -> None:
        label = label_sprite(self.theme, translate(text, self.locale), _LABEL_SIZE, self.theme.label, ground)
        self.image.paste(label, (above[0] + (self.layout.card.width - label.width) // 2, above[1] - label.height - 5))

    def _pile(self, pile: Pile, rows: Sequence[Card | int], spot: Spot, step: Spot, ground: Colour) -> None:
        shape, marked = self.layout.card, self.marks.piles.get(pile, 0)
        spots = [(spot[0] + step[0] * row, spot[1] + step[1] * row) for row in range(max(1, len(rows)))]
        if not rows:
            self.image.paste(space_sprite(self.theme, shape, ground), spot)
        first_marked = _first_of_top(rows, marked)
        for row, (card, at) in enumerate(zip(rows, spots, strict=False)):
            covered = row < len(rows) - 1
            if isinstance(card, int):
                sprite = back_sprite(self.theme, shape, f"+{card}")
            else:
                face = shape._replace(narrow=True) if covered and step[0] else shape
                sprite = card_sprite(self.theme, face, card, self._tint(row >= first_marked))
            mask = outline_mask(shape)
            if covered and step[1]:
                showing = (0, 0, shape.width, step[1] + CORNER)
                sprite, mask = sprite.crop(showing), mask.crop(showing)
            self.image.paste(sprite, at, mask)
        if marked:
            self._ring(spots[first_marked], spots[-1], shape)

    def _ring(self, first: Spot, last: Spot, shape: Shape) -> None:
        box = (first[0] - 3, first[1] - 3, last[0] + shape.width + 2, last[1] + shape.height + 2)
        self.draw.rounded_rectangle(box, CORNER + 3, outline=palette_index(self.theme, self.accent), width=6)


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
