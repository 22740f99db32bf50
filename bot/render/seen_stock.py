"""The seen stock in a picture: the table's panel, and a sheet of the whole stock."""

import math
from enum import Enum, auto
from functools import lru_cache

from PIL import Image

from bot.engine.cards import RANK_LABELS, Card
from bot.engine.moves import Area
from bot.engine.seen import Groups, SeenCard, fits_in, part_of_stock, whole_stock
from bot.engine.view import View
from bot.render.canvas import Canvas
from bot.render.layout import BAR_HEIGHT, LABEL_HEIGHT, Spot, StockPanel, layout_for, rows_of_three
from bot.render.marks import Marks
from bot.render.masks import lettering, rounded, stamp, suit_mark
from bot.render.png import encode
from bot.render.sprites import Shape, lattice
from bot.render.theme import Colour, Theme, to_palette
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, msg_as

_SEEN_STOCK = msg_as("picture", "seen stock")
# Translators: heads the small numbers that say how many draws bring each card up.
_DRAWS_AWAY = msg_as("picture", "draws away")
_COUNT_WIDTH = 28
_LONGEST_TWO_COLUMNS = 32


class _Look(Enum):
    PASSED_OVER = auto()
    IN_REACH = auto()
    PLAYABLE = auto()
    HINTED = auto()


def seen_beyond_panel(view: View) -> bool:
    """Whether the player has seen cards that the table's picture has no room for."""
    panel = layout_for(view.variant).panel
    assert panel
    shown = sum(seen.card is not None for group in part_of_stock(view, len(panel.groups)) for seen in group)
    return shown < len(view.seen) - view.seen.count(None)


def stock_png(view: View, theme: Theme, locale: str = ENGLISH) -> bytes:
    groups = whole_stock(view)
    columns = 2 if len(groups) <= _LONGEST_TWO_COLUMNS else 3
    panel = rows_of_three(13, BAR_HEIGHT + 14, max(1, math.ceil(len(groups) / columns)), columns)
    canvas = Canvas(theme, (panel.box[2] + 13, panel.box[3] + 14), theme.tray, locale)
    canvas.bar(view.variant.name, "", _SEEN_STOCK)
    for left in {x for x, _ in panel.groups[1:]} - {panel.groups[0][0]}:
        canvas.fill((left - 15, BAR_HEIGHT + 14, left - 11, panel.box[3]), theme.faint)
    _paint_groups(canvas, panel, groups, Marks())
    return encode(canvas.image)


def panel_title(view: View, most_groups: int) -> Message:
    if fits_in(view, most_groups):
        return _SEEN_STOCK
    return msg_as("picture", "latest draws") if view.seen_stock is None else msg_as("picture", "coming draws")


def paint_panel(canvas: Canvas, panel: StockPanel, view: View, marks: Marks) -> set[int]:
    """Returns the places in `View.seen` that it had room for."""
    theme, (left, top, right, _) = canvas.theme, panel.box
    groups, title = part_of_stock(view, len(panel.groups)), panel_title(view, len(panel.groups))
    heading = canvas.words(title, 29, theme.label, theme.tray, (right - left) * 55 // 100)
    canvas.image.paste(heading, (left, top - LABEL_HEIGHT + 8))
    if view.waste_count or view.seen_stock:
        legend = canvas.words(_DRAWS_AWAY, 25, theme.faint, theme.tray, right - left - heading.width - 14)
        canvas.image.paste(legend, (right - legend.width, top - LABEL_HEIGHT + 12))
    _paint_groups(canvas, panel, groups, marks)
    return {seen.place for group in groups for seen in group}


def _paint_groups(canvas: Canvas, panel: StockPanel, groups: Groups, marks: Marks) -> None:
    theme, chip, (across, down) = canvas.theme, panel.chip, panel.step
    marked: list[tuple[SeenCard, Spot]] = []
    for group, (left, top) in zip(groups, panel.groups, strict=False):
        for offset, seen in enumerate(group):
            x, y = left + across * offset, top + down * offset
            is_numbered = (Area.STOCK, seen.place) in marks.order
            is_marked = is_numbered or seen.place in marks.seen
            if is_marked or seen.draws == 0:
                marked.append((seen, (x, y)))
            if seen.card is None:
                canvas.image.paste(_back(theme, chip), (x, y))
                continue
            look = _Look.HINTED if is_marked and (seen.draws is not None or marks.order) else _look_of(seen)
            canvas.image.paste(_face(theme, chip, seen.card, look, is_numbered), (x, y))
            if seen.draws:
                count = _count(theme, seen.draws, *_colours(theme, seen.card, look))
                canvas.image.paste(count, (x + chip.width - _COUNT_WIDTH - 3, y + (chip.height - count.height) // 2))
    for seen, (x, y) in marked:
        steps, middle = marks.order.get((Area.STOCK, seen.place)), y + chip.height // 2
        canvas.ring((x, y), (x, y), chip, theme.hint if steps or seen.place in marks.seen else theme.faint)
        if steps:
            canvas.step_number(steps, (max(16, x + 16 - 6 * len(steps)), middle), 34)
        if seen.draws == 0:
            canvas.tag(Area.WASTE.value, 34, theme.bar, theme.faint, (x + chip.width - 15, middle))


def _look_of(seen: SeenCard) -> _Look:
    return _Look.PLAYABLE if seen.playable else _Look.PASSED_OVER if seen.draws is None else _Look.IN_REACH


def _colours(theme: Theme, card: Card, look: _Look) -> tuple[Colour, Colour]:
    """The paper, and the ink."""
    if look is _Look.PASSED_OVER:
        paper, ink = theme.dim_paper, theme.dim_red if card.is_red else theme.dim_black
    else:
        paper = theme.gold if look is _Look.PLAYABLE else theme.hint_paper if look is _Look.HINTED else theme.paper
        ink = theme.red if card.is_red else theme.black
    return (ink, paper) if theme.reversed(card) else (paper, ink)


@lru_cache(maxsize=512)
def _face(theme: Theme, chip: Shape, card: Card, look: _Look, is_numbered: bool) -> Image.Image:
    """A numbered card moves up, to leave room for its step on the left."""
    paper, ink = _colours(theme, card, look)
    image, middle = Image.new("RGB", chip[:2], theme.tray), chip.height / 2
    image.paste(paper, mask=rounded(chip.width, chip.height, 9))
    if theme.reversed(card) and look is not _Look.PASSED_OVER:
        image.paste(ink, mask=rounded(chip.width, chip.height, 9, outline=4 if look is _Look.PLAYABLE else 2))
    rank_at, widest, suit_at, smaller = (42, 28, 70, 16) if is_numbered else (24, 37, 60, 12)
    stamp(image, lettering(RANK_LABELS[card.rank], chip.strip - 3, widest), ink, (rank_at, middle))
    stamp(image, suit_mark(card.suit, chip.strip - smaller, theme.hollow(card.suit)), ink, (suit_at, middle))
    return to_palette(image, theme)


@lru_cache(maxsize=256)
def _count(theme: Theme, draws: int, paper: Colour, ink: Colour) -> Image.Image:
    image, quiet = Image.new("RGB", (_COUNT_WIDTH, 26), paper), ink if paper == theme.red else theme.black
    stamp(image, lettering(str(draws), 25, _COUNT_WIDTH - 2), quiet, (_COUNT_WIDTH - 1, 13), anchor=1)
    return to_palette(image, theme)


@lru_cache(maxsize=16)
def _back(theme: Theme, chip: Shape) -> Image.Image:
    image = Image.new("RGB", chip[:2], theme.tray)
    image.paste(lattice(theme, chip.width, chip.height), mask=rounded(chip.width, chip.height, 9))
    return to_palette(image, theme)
