"""Smooth shapes and lettering as masks: drawn large once, scaled down, and cached."""

import io
import math
from collections.abc import Iterator
from functools import cache, lru_cache

import pymupdf_fonts  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.engine.cards import Suit
from bot.render.theme import Colour

Point = tuple[float, float]

COURT_FIGURES = {10: "♞", 11: "♛", 12: "♚"}  # by rank

_OVERSAMPLE = 3
_FOUR_LEVELS = [round(level / 85) * 85 for level in range(256)]  # smooth enough, and a smaller file
_BOLD, _SYMBOLS = "ubuntubo", "symbol2"  # Ubuntu Bold has Cyrillic, and a J that stays on the line
_FONT_SIZE = 120
_NARROWEST = 0.75  # of a letter's proper width
_CAP_HEIGHT = 0.7  # of the font's size

# The right half of each symmetrical shape in a unit square: a start, then three points for each cubic curve.
_HEART = [(0.5, 0.24), (0.58, -0.04), (1, -0.02), (1, 0.32), (1, 0.58), (0.66, 0.76), (0.5, 1)]
_DIAMOND = [(0.5, 0), (0.62, 0.18), (0.76, 0.36), (0.91, 0.5), (0.76, 0.64), (0.62, 0.82), (0.5, 1)]
_SPADE = [(0.5, 0), (0.64, 0.22), (0.96, 0.36), (0.96, 0.6), (0.96, 0.86), (0.58, 0.88), (0.5, 0.64)]
_STEM = [(0.5, 0.4), (0.54, 0.72), (0.56, 0.9), (0.7, 1), (0.6, 1), (0.6, 1), (0.5, 1)]
_CLUB_LEAVES = ((0.5, 0.225), (0.225, 0.6), (0.775, 0.6))
_CROWN = [(0.1, 1), (0, 0.25), (0.29, 0.55), (0.5, 0), (0.71, 0.55), (1, 0.25), (0.9, 1)]


def stamp(image: Image.Image, mask: Image.Image, colour: Colour, at: Point, anchor: float = 0.5) -> None:
    """Paint a mask, centred vertically on `at`. `anchor` 0 starts it there, 0.5 centres it and 1 ends it there."""
    corner = (round(at[0] - mask.width * anchor), round(at[1] - mask.height / 2))
    image.paste(colour, corner, mask.point(_FOUR_LEVELS))


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    # One size only, since each size would hold its own copy of the file. The basic layout is the same on every host.
    file = io.BytesIO(pymupdf_fonts.myfont(name))
    return ImageFont.truetype(file, _FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, widest: int = 2000) -> Image.Image:
    """Bold, with capitals centred vertically. Too wide a text is narrowed a little, and beyond that made smaller."""
    font, text = _font(_BOLD), " ".join(text.split())  # the font lacks the narrow space that French uses
    left, _, right, _ = font.getbbox(text, anchor="ls")
    mask = Image.new("L", (max(1, round(right - left)), round(_FONT_SIZE * 1.3)))
    ImageDraw.Draw(mask).text((-left, (mask.height + _FONT_SIZE * _CAP_HEIGHT) / 2), text, 255, font, anchor="ls")
    across = min(size / _FONT_SIZE, widest / mask.width)
    down = min(size / _FONT_SIZE, across / _NARROWEST)
    return mask.resize((math.ceil(mask.width * across - 0.01), math.ceil(mask.height * down)), Image.Resampling.HAMMING)


@cache
def court_figure(rank: int, height: int) -> Image.Image:
    """A knight for the Jack, and the Queen's and King's own crowns."""
    mask = Image.new("L", (2 * _FONT_SIZE,) * 2)
    ImageDraw.Draw(mask).text((_FONT_SIZE, _FONT_SIZE), COURT_FIGURES[rank], 255, _font(_SYMBOLS), anchor="mm")
    mask = mask.crop(mask.getbbox())
    return mask.resize((mask.width * height // mask.height, height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=128)
def rounded(width: int, height: int, radius: int, outline: int = 0) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _OVERSAMPLE, 0 if outline else 255, 255, outline * _OVERSAMPLE)
    return mask.reduce(_OVERSAMPLE)


@cache
def suit_mark(suit: Suit, size: int, hollow: bool = False) -> Image.Image:
    large, margin = size * _OVERSAMPLE, _OVERSAMPLE
    mask = Image.new("L", (large + 2 * margin,) * 2)
    draw = ImageDraw.Draw(mask)
    outlines = {Suit.CLUBS: [_STEM], Suit.DIAMONDS: [_DIAMOND], Suit.HEARTS: [_HEART], Suit.SPADES: [_SPADE, _STEM]}
    for half in outlines[suit]:
        right = list(_curve(half))
        whole = [*right, *((1 - x, y) for x, y in reversed(right))]
        draw.polygon([(margin + x * large, margin + y * large) for x, y in whole], 255)
    if suit is Suit.CLUBS:
        leaves = [(margin + x * large, margin + y * large) for x, y in _CLUB_LEAVES]
        draw.polygon(leaves, 255)
        for leaf in leaves:
            draw.circle(leaf, 0.225 * large, 255)
    if hollow:
        inside = mask.filter(ImageFilter.GaussianBlur(large / 16)).point(lambda level: 255 * (level > 238))
        mask.paste(0, mask=inside)
    return mask.reduce(_OVERSAMPLE)


def _curve(points: list[tuple[float, float]]) -> Iterator[Point]:
    for start in range(0, len(points) - 1, 3):
        for step in range(25):
            along = step / 24
            weights = ((1 - along) ** 3, 3 * along * (1 - along) ** 2, 3 * along**2 * (1 - along), along**3)
            pulls = list(zip(weights, points[start : start + 4], strict=True))
            yield sum(weight * x for weight, (x, _) in pulls), sum(weight * y for weight, (_, y) in pulls)


@cache
def crown(width: int) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, width * _OVERSAMPLE * 11 // 20))
    ImageDraw.Draw(mask).polygon([(x * (mask.width - 1), y * (mask.height - 1)) for x, y in _CROWN], 255)
    return mask.reduce(_OVERSAMPLE)
