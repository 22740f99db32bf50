"""Cards and labels, drawn once in the theme's palette, ready to paste."""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.engine.cards import RANK_LABELS, Card
from bot.render.masks import COURT_FIGURES, court_figure, lettering, rounded, stamp, suit_mark
from bot.render.theme import Colour, Theme, to_palette

CORNER = 11


class Shape(NamedTuple):
    width: int
    height: int
    strip: int  # the band along the top that holds rank and suit, and shows when the card is covered
    narrow: bool = False  # covered from the side, so the suit goes under the rank
    covered: bool = False  # from below, so nothing under the strip shows

    @property
    def is_chip(self) -> bool:
        return self.height < 2 * self.strip and not self.covered

    def under_another(self) -> "Shape":
        return Shape(self.width, self.strip + 6 + 2 * CORNER, self.strip, covered=True)


class Tint(Enum):
    PLAIN = auto()
    MOVED = auto()
    HINTED = auto()


@cache
def outline_mask(shape: Shape) -> Image.Image:
    return rounded(shape.width, shape.height, CORNER).point(lambda level: 255 * (level > 24), "1")


def _blank(theme: Theme, shape: Shape, paper: Colour, rim: Colour) -> Image.Image:
    image = Image.new("RGB", shape[:2], theme.felt)
    image.paste(rim, mask=rounded(shape.width, shape.height, CORNER))
    image.paste(paper, (2, 2), rounded(shape.width - 4, shape.height - 4, CORNER - 2))
    return image


def _index(image: Image.Image, theme: Theme, shape: Shape, card: Card, ink: Colour, y: float) -> None:
    size = shape.strip - 2
    stamp(image, lettering(RANK_LABELS[card.rank], size, shape.width * 44 // 100), ink, (8, y), anchor=0)
    stamp(image, suit_mark(card.suit, size * 4 // 5, theme.hollow(card.suit)), ink, (shape.width - 6, y), anchor=1)


def _ink_and_paper(theme: Theme, card: Card, tint: Tint) -> tuple[Colour, Colour]:
    paper = {Tint.PLAIN: theme.paper, Tint.MOVED: theme.moved_paper, Tint.HINTED: theme.hint_paper}[tint]
    ink = theme.red if card.is_red else theme.black
    return (paper, ink) if theme.reversed(card) else (ink, paper)


def card_face(theme: Theme, shape: Shape, card: Card, tint: Tint = Tint.PLAIN) -> Image.Image:
    ink, paper = _ink_and_paper(theme, card, tint)
    image = _blank(theme, shape, paper, ink if theme.reversed(card) else theme.edge)
    _index(image, theme, shape, card, ink, shape.height / 2 if shape.is_chip else shape.strip / 2 + 2)
    if shape.is_chip or shape.covered:
        return image
    hollow, room = theme.hollow(card.suit), shape.height - shape.strip
    centre = (shape.width / 2, shape.strip + room / 2 - 2)
    if shape.narrow:
        stamp(image, suit_mark(card.suit, shape.strip * 4 // 5, hollow), ink, (8, shape.strip * 1.55), anchor=0)
    elif card.rank in COURT_FIGURES:
        framed = room > shape.width * 3 // 4
        if framed:
            stamp(image, rounded(shape.width - 18, room - 14, 7, outline=2), ink, centre)
        stamp(image, court_figure(card.rank, min(room - (30 if framed else 8), shape.width * 2 // 3)), ink, centre)
    else:
        stamp(image, suit_mark(card.suit, min(room, shape.width) * 2 // 3, hollow), ink, centre)
    return image


@lru_cache(maxsize=512)
def card_sprite(theme: Theme, shape: Shape, card: Card, tint: Tint) -> Image.Image:
    return to_palette(card_face(theme, shape, card, tint), theme)


def lattice(theme: Theme, width: int, height: int) -> Image.Image:
    """The pattern on the backs of the cards."""
    image = Image.new("RGB", (width, height), theme.back)
    draw = ImageDraw.Draw(image)
    for x in range(-height, width, 16):
        draw.line((x, 0, x + height, height), theme.back_pattern, 2)
        draw.line((x + height, 0, x, height), theme.back_pattern, 2)
    return image


@lru_cache(maxsize=16)
def _patterned_back(theme: Theme, shape: Shape) -> Image.Image:
    image = _blank(theme, shape, theme.paper, theme.edge)
    border = 4 if shape.covered else 7  # little of a covered card shows, and that should be pattern
    inside = (shape.width - 2 * border, shape.height - 2 * border)
    image.paste(lattice(theme, *inside), (border, border), rounded(*inside, CORNER - 5))
    return image


@lru_cache(maxsize=128)
def back_sprite(theme: Theme, shape: Shape, caption: str) -> Image.Image:
    """A card's back, with a count on it unless the caption is empty."""
    image, centre = _patterned_back(theme, shape).copy(), (shape.width / 2, shape.height / 2)
    if caption:
        stamp(image, rounded(shape.width - 28, shape.strip + 14, 14), theme.back, centre)
        stamp(image, lettering(caption, shape.strip, shape.width - 36), theme.paper, centre)
    return to_palette(image, theme)


@lru_cache(maxsize=256)
def sliver_sprite(theme: Theme, shape: Shape, card: Card, tint: Tint) -> Image.Image:
    """A covered card that shares its row of a long pile with others."""
    ink, paper = _ink_and_paper(theme, card, tint)
    image, y = _blank(theme, shape, paper, ink if theme.reversed(card) else theme.edge), shape.strip / 2 + 2
    half = (shape.width - 6) // 2
    stamp(image, lettering(RANK_LABELS[card.rank], shape.strip - 6, half), ink, (3 + half / 2, y))
    stamp(image, suit_mark(card.suit, min(30, half - 1), theme.hollow(card.suit)), ink, (3 + half * 1.5, y))
    return to_palette(image, theme)


@lru_cache(maxsize=32)
def fold_sprite(theme: Theme, shape: Shape, count: int) -> Image.Image:
    """The middle of a long pile, pushed together: the edges of red and black cards, and how many there are."""
    image, middle = _blank(theme, shape, theme.paper, theme.edge), shape.strip // 2 + 2
    for row, y in enumerate(range(middle - 14, middle + 14, 8)):
        image.paste(theme.black if row % 2 else theme.red, (7, y, shape.width - 7, y + 3))
    number = lettering(f"+{count}", shape.strip - 10, shape.width - 44)
    stamp(image, rounded(number.width + 12, shape.strip - 6, 4), theme.paper, (shape.width / 2, middle))
    stamp(image, number, theme.black, (shape.width / 2, middle))
    return to_palette(image, theme)


@lru_cache(maxsize=128)
def space_sprite(theme: Theme, shape: Shape, ground: Colour, wanted: Card | str = "") -> Image.Image:
    """An empty place, showing the card that starts it or a word."""
    image = Image.new("RGB", shape[:2], ground)
    image.paste(theme.faint, mask=rounded(shape.width, shape.height, CORNER, outline=2))
    if isinstance(wanted, Card):
        _index(image, theme, shape, wanted, theme.faint, shape.height / 2)
    elif wanted:
        stamp(image, lettering(wanted, 40, shape.width - 16), theme.faint, (shape.width / 2, shape.height / 2))
    return to_palette(image, theme)


@lru_cache(maxsize=384)
def label_sprite(theme: Theme, text: str, size: int, ink: Colour, ground: Colour, widest: int = 2000) -> Image.Image:
    letters = lettering(text, size, widest - 2)
    image = Image.new("RGB", (letters.width + 2, size * 6 // 5), ground)
    stamp(image, letters, ink, (image.width / 2, image.height / 2 - 1))
    return to_palette(image, theme)


@lru_cache(maxsize=256)
def tag_sprite(theme: Theme, text: str, height: int, ink: Colour, ground: Colour) -> tuple[Image.Image, Image.Image]:
    """A few characters on a rounded plate, and the mask to paste it through."""
    letters = lettering(text, height * 4 // 5)
    image = Image.new("RGB", (max(height - 2, letters.width + 14), height), ground)
    stamp(image, letters, ink, (image.width / 2, height / 2))
    return to_palette(image, theme), outline_mask(Shape(*image.size, 0))
