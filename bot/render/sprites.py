"""Cards and labels, drawn once in the theme's palette, ready to paste."""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.engine.cards import RANK_LABELS, Card
from bot.render.masks import crown, lettering, rounded, stamp, suit_mark
from bot.render.theme import Colour, Theme, to_palette

CORNER = 11
_FIRST_COURT_RANK = 10


class Shape(NamedTuple):
    width: int
    height: int
    strip: int  # the band along the top that holds rank and suit, and shows when the card is covered
    narrow: bool = False  # covered from the side, so the suit goes under the rank

    @property
    def is_chip(self) -> bool:
        return self.height < 2 * self.strip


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
    stamp(image, lettering(RANK_LABELS[card.rank], size, shape.width * 43 // 100), ink, (9, y), anchor=0)
    stamp(image, suit_mark(card.suit, size * 4 // 5, theme.hollow(card.suit)), ink, (shape.width - 7, y), anchor=1)


def card_face(theme: Theme, shape: Shape, card: Card, tint: Tint = Tint.PLAIN) -> Image.Image:
    paper = {Tint.PLAIN: theme.paper, Tint.MOVED: theme.moved_paper, Tint.HINTED: theme.hint_paper}[tint]
    ink, rim = theme.red if card.is_red else theme.black, theme.edge
    if theme.reversed(card):
        paper, ink, rim = ink, paper, paper
    image = _blank(theme, shape, paper, rim)
    _index(image, theme, shape, card, ink, shape.height / 2 if shape.is_chip else shape.strip / 2 + 2)
    if shape.narrow:
        mark = suit_mark(card.suit, shape.strip * 9 // 10, theme.hollow(card.suit))
        stamp(image, mark, ink, (8, shape.strip * 1.65), anchor=0)
    if shape.is_chip or shape.narrow:
        return image
    room, middle = shape.height - shape.strip, shape.width / 2
    if card.rank >= _FIRST_COURT_RANK:
        stamp(image, crown(room * 2 // 5), theme.gold, (middle, shape.strip + room * 0.24))
        size, y = room * 12 // 25, 0.63
    else:
        size, y = room * 16 // 25, 0.5
    stamp(image, suit_mark(card.suit, size, theme.hollow(card.suit)), ink, (middle, shape.strip + room * y))
    return image


@lru_cache(maxsize=640)
def card_sprite(theme: Theme, shape: Shape, card: Card, tint: Tint) -> Image.Image:
    return to_palette(card_face(theme, shape, card, tint), theme)


@lru_cache(maxsize=32)
def _patterned_back(theme: Theme, shape: Shape) -> Image.Image:
    image = _blank(theme, shape, theme.paper, theme.edge)
    lattice = Image.new("RGB", (shape.width - 14, shape.height - 14), theme.back)
    draw = ImageDraw.Draw(lattice)
    for x in range(-lattice.height, lattice.width, 16):
        draw.line((x, 0, x + lattice.height, lattice.height), theme.back_pattern, 2)
        draw.line((x + lattice.height, 0, x, lattice.height), theme.back_pattern, 2)
    image.paste(lattice, (7, 7), rounded(*lattice.size, CORNER - 5))
    return image


@lru_cache(maxsize=256)
def back_sprite(theme: Theme, shape: Shape, caption: str) -> Image.Image:
    """A card's back with a count on it: in the middle, or in the strip if it stands for a pile's folded part."""
    image = _patterned_back(theme, shape).copy()
    folded = caption.startswith("+")
    centre = (shape.width / 2, shape.strip / 2 + 4 if folded else shape.height / 2)
    stamp(image, rounded(shape.width - 28, shape.strip - 8 if folded else shape.strip + 14, 14), theme.back, centre)
    stamp(image, lettering(caption, shape.strip - 12 if folded else shape.strip, shape.width - 36), theme.paper, centre)
    return to_palette(image, theme)


@lru_cache(maxsize=256)
def space_sprite(theme: Theme, shape: Shape, ground: Colour, wanted: Card | str = "") -> Image.Image:
    """An empty place, showing the card that starts it or a word."""
    image = Image.new("RGB", shape[:2], ground)
    image.paste(theme.faint, mask=rounded(shape.width, shape.height, CORNER, outline=2))
    if isinstance(wanted, Card):
        _index(image, theme, shape, wanted, theme.faint, shape.height / 2)
    elif wanted:
        stamp(image, lettering(wanted, 32, shape.width - 16), theme.faint, (shape.width / 2, shape.height / 2))
    return to_palette(image, theme)


@lru_cache(maxsize=768)
def label_sprite(theme: Theme, text: str, size: int, ink: Colour, ground: Colour) -> Image.Image:
    letters = lettering(text, size)
    image = Image.new("RGB", (letters.width + 4, size + 4), ground)
    stamp(image, letters, ink, (image.width / 2, image.height / 2 - 1))
    return to_palette(image, theme)
