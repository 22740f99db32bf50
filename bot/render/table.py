"""The table as a picture: cached sprites pasted onto a palette canvas."""

from collections.abc import Sequence
from itertools import accumulate

from PIL import Image

from bot.engine.cards import KING, RANK_LABELS, Card, Cards, Suit
from bot.engine.moves import Area, Pile, pile_name
from bot.engine.stock import turnovers_left
from bot.engine.variants import Spaces
from bot.engine.view import WASTE_SHOWN, View
from bot.render.bands import paint_band
from bot.render.canvas import Canvas
from bot.render.celebration import celebration
from bot.render.layout import BAR_HEIGHT, LONGEST_UNFOLDED, Spot, layout_for
from bot.render.marks import Marks
from bot.render.png import encode
from bot.render.seen_stock import paint_panel
from bot.render.sprites import (
    Shape,
    Tint,
    back_sprite,
    card_sprite,
    fold_sprite,
    outline_mask,
    sliver_sprite,
    space_sprite,
)
from bot.render.theme import Colour, Theme
from bot.text.catalogues import ENGLISH
from bot.text.messages import joined, msg_as

_KEPT_ABOVE_FOLD, _MOST_IN_A_ROW = 3, 5
_RESERVE_EDGES, _RESERVE_STEP = 3, 9
_COUNTABLE_STEP = 14
_MOST_STEPS_ON_STOCK, _BADGE_WIDTH = 3, 40


def table_png(view: View, marks: Marks, theme: Theme, locale: str = ENGLISH) -> bytes:
    return encode(draw_table(view, marks, theme, locale))


def draw_table(view: View, marks: Marks, theme: Theme, locale: str = ENGLISH) -> Image.Image:
    painter = _Painter(view, marks, theme, locale)
    painter.frame()
    painter.stock()
    painter.waste()
    painter.last_pass()
    painter.reserve()
    painter.foundations()
    if view.won:
        painter.celebrate()
    else:
        painter.seen_stock()
        painter.tableau()
        painter.band()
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
        base = "" if view.variant.starts_from_aces else msg_as("picture", "base {rank}", rank=RANK_LABELS[view.base])
        turnovers = turnovers_left(view.turnovers) if view.turnovers else ""
        self.bar(
            view.variant.name,
            joined([base, turnovers], " · "),
            msg_as("picture", "{home}/{cards} home", home=view.home, cards=view.variant.cards),
        )
        self.fill((0, BAR_HEIGHT - 5, self.image.width * view.home // view.variant.cards, BAR_HEIGHT), self.theme.gold)

    def stock(self) -> None:
        theme, count, spot = self.theme, self.view.stock_count, self.layout.stock
        self.name_pile("", msg_as("picture", "stock"), spot, self.layout.top_card.width, theme.tray)
        if count:
            self.image.paste(
                back_sprite(theme, self.layout.top_card, str(count)), spot, outline_mask(self.layout.top_card)
            )
        else:
            self.image.paste(space_sprite(theme, self.layout.top_card, theme.tray, "0"), spot)
        if Area.STOCK in self.marks.piles:
            self.ring(spot, spot, self.layout.top_card, self.accent)

    def waste(self) -> None:
        spot, step = self.layout.waste, self.layout.waste_step
        self.name_pile(
            Area.WASTE, msg_as("picture", "waste"), spot, self.layout.top_card.width + 2 * step[0], self.theme.tray
        )
        buried = self.view.waste_count - len(self.view.waste)
        numbered = self._steps_in(Area.STOCK).items()
        steps = {place - buried: step for place, step in numbered if buried <= place < self.view.waste_count}
        centred = (spot[0] + step[0] * (WASTE_SHOWN - max(1, len(self.view.waste))) // 2, spot[1])
        self._pile(Area.WASTE, self.view.waste, self.layout.top_card, centred, step, self.theme.tray, steps)

    def last_pass(self) -> None:
        """A plate across the foot of the stock, once the waste can't be turned over again."""
        theme, shape, (x, y) = self.theme, self.layout.top_card, self.layout.stock
        if self.view.turnovers == 0 and not self.view.won:
            words = self.words(turnovers_left(0), 31, theme.bar, theme.gold, shape.width + 8)
            top = y + shape.height - words.height
            self.fill((x - 8, top - 2, x + shape.width + 8, y + shape.height + 2), theme.gold)
            self.image.paste(words, (x + (shape.width - words.width) // 2, top))

    def reserve(self) -> None:
        if not self.layout.reserve:
            return
        view, theme, (x, y) = self.view, self.theme, self.layout.reserve
        # Translators: one short word over a card, as are "stock" and "waste". It is made smaller to fit.
        self.name_pile(
            Area.RESERVE, msg_as("picture", "reserve"), (x - 16, y), self.layout.top_card.width + 56, theme.felt
        )
        for edge in range(min(_RESERVE_EDGES, view.reserve_count - 1), 0, -1):
            self.image.paste(
                back_sprite(theme, self.layout.top_card, ""),
                (x + _RESERVE_STEP * edge, y),
                outline_mask(self.layout.top_card),
            )
        steps = self._steps_in(Area.RESERVE)
        self._pile(Area.RESERVE, view.movable(Area.RESERVE), self.layout.top_card, (x, y), (0, 0), theme.felt, steps)
        if view.reserve_count:
            corner = (x + self.layout.top_card.width + 8, y + self.layout.top_card.height - 16)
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
        for place, steps in self._steps_in(Area.FOUNDATION).items():
            x, y = self.layout.foundations[place // view.variant.decks][place % view.variant.decks]
            self.step_number(steps, (x + shape.width - 12, y + shape.height - 10), 34)

    def seen_stock(self) -> None:
        """A step whose card is in the stock, but not in the panel, is numbered on the stock."""
        panel, (x, y) = self.layout.panel, self.layout.stock
        shown = paint_panel(self, panel, self.view, self.marks) if panel else set()
        in_stock = (each for each in self._steps_in(Area.STOCK).items() if each[0] >= self.view.waste_count)
        if unshown := [step for place, step in in_stock if place not in shown]:
            self.step_number(",".join(unshown[:_MOST_STEPS_ON_STOCK]), (x + self.layout.top_card.width // 2, y + 24))

    def tableau(self) -> None:
        layout, felt = self.layout, self.theme.felt
        for index, (cards, spot) in enumerate(zip(self.view.tableau, layout.piles, strict=True)):
            rows = _rows_for(len(cards), self.view.variant.decks)
            self.name_pile(pile_name(index), "", spot, layout.card.width, felt)
            shape, step = layout.card_in(len(rows)), (0, layout.step(len(rows)))
            first = self._backs(self.view.face_down[index], len(rows), spot)
            self._pile(index, cards, shape, first, step, felt, self._steps_in(index), rows)

    def _backs(self, face_down: int, rows: int, spot: Spot) -> Spot:
        """Draws a pile's face-down cards, and returns where its first face-up card goes."""
        shape, step, (x, y) = self.layout.card.under_another(), self.layout.face_down_step(face_down, rows), spot
        for row in range(face_down):
            self.image.paste(back_sprite(self.theme, shape, ""), (x, y + step * row), outline_mask(shape))
        if face_down and step < _COUNTABLE_STEP:  # too close together to count, so their number is written
            self.tag(str(face_down), 34, self.theme.paper, self.theme.back, (x + shape.width - 16, y - 18))
        return x, y + step * face_down

    def band(self) -> None:
        if self.layout.band:
            paint_band(self, self.layout.band, self.view)

    def celebrate(self) -> None:
        (width, height), top = self.image.size, self.layout.trays[0][3]
        self.image.paste(celebration(self.theme, width, height - top, self.locale), (0, top))

    def _tint(self, marked: bool) -> Tint:
        return self.tint if marked else Tint.PLAIN

    def _steps_in(self, pile: Pile) -> dict[int, str]:
        return {place: step for (where, place), step in self.marks.order.items() if where == pile}

    def _pile(
        self,
        pile: Pile,
        cards: Cards,
        shape: Shape,
        spot: Spot,
        step: Spot,
        ground: Colour,
        numbered: dict[int, str],
        rows: Sequence[range] = (),
    ) -> None:
        """Each of `rows` holds the places that share it. Without them, every card has its own."""
        rows, marked = rows or [range(at, at + 1) for at in range(len(cards))], self.marks.piles.get(pile, 0)
        spots = [(spot[0] + step[0] * row, spot[1] + step[1] * row) for row in range(max(1, len(rows)))]
        if not cards:
            for_kings = isinstance(pile, int) and self.view.variant.spaces is Spaces.KINGS
            self.image.paste(space_sprite(self.theme, shape, ground, RANK_LABELS[KING] * for_kings), spot)
        tints = [self._tint(at >= len(cards) - marked or at in numbered) for at in range(len(cards))]
        for row, at in zip(rows, spots, strict=False):
            face = shape if row is rows[-1] else shape._replace(narrow=True) if step[0] else shape.under_another()
            self._row([(cards[place], tints[place]) for place in row], face, at)
        if marked:
            first = next((at for row, at in zip(rows, spots, strict=False) if row[-1] >= len(cards) - marked), spot)
            self.ring(first, spots[-1], shape, self.accent)
        for row, (x, y) in zip(rows, spots, strict=False):
            if steps := ",".join(numbered[place] for place in row if place in numbered):
                # A number must never cover a rank: over the 0 of 10♥, a 2 would make it read as 12♥.
                if row is rows[-1] or step[0]:
                    across = shape.width // 2 if row is rows[-1] else step[0] // 2
                    self.step_number(steps, (x + across, y + shape.height - 24))
                elif len(row) == 1:
                    self._make_room_for_number(cards[row[0]], tints[row[0]], shape, (x, y))
                    first_step = steps.partition(",")[0]  # there is room for no more
                    self.step_number(first_step, (x + shape.width - 20, y + shape.strip // 2 + 2))
                else:
                    across = -14 if row[0] in numbered else shape.width + 8
                    self.step_number(steps, (x + across, y + shape.strip // 2 + 2))

    def _make_room_for_number(self, card: Card, tint: Tint, shape: Shape, spot: Spot) -> None:
        """Redraws a covered card's rank and suit close together, on the left of the strip that shows."""
        face = Shape(shape.width - _BADGE_WIDTH, shape.strip, shape.strip)
        self.image.paste(sliver_sprite(self.theme, face, card, tint), spot, outline_mask(face))

    def _row(self, cards: Sequence[tuple[Card, Tint]], face: Shape, spot: Spot) -> None:
        if len(cards) > _MOST_IN_A_ROW:
            self.image.paste(fold_sprite(self.theme, face, len(cards)), spot, outline_mask(face))
            return
        face, sprite = face._replace(width=face.width // len(cards)), card_sprite if len(cards) == 1 else sliver_sprite
        for column, (card, tint) in enumerate(cards):
            at = (spot[0] + face.width * column, spot[1])
            self.image.paste(sprite(self.theme, face, card, tint), at, outline_mask(face))


def _rows_for(cards: int, decks: int) -> list[range]:
    """The deepest cards of a long pile share rows. With several decks, a very long one's middle is a count."""
    sizes, extra = [1] * min(cards, LONGEST_UNFOLDED), max(0, cards - LONGEST_UNFOLDED)
    if decks > 1 and extra >= LONGEST_UNFOLDED:
        sizes[_KEPT_ABOVE_FOLD] += extra
    else:
        for card in range(extra):
            sizes[card % (LONGEST_UNFOLDED - 1)] += 1
    return [range(end - size, end) for size, end in zip(sizes, accumulate(sizes), strict=True)]
