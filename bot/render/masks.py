"""Smooth shapes and lettering as masks: drawn large once, scaled down, and cached."""

from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.engine.cards import Suit
from bot.render.theme import Colour

Point = tuple[float, float]

_OVERSAMPLE = 3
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
    image.paste(colour, (round(at[0] - mask.width * anchor), round(at[1] - mask.height / 2)), mask)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, widest: int = 2000) -> Image.Image:
    """Pillow's own font, thickened by a stroke, with capitals centred vertically. Too wide a text is narrowed."""
    large = size * _OVERSAMPLE
    font, stroke = _font(large), round(large / 38)
    advances = [font.getlength(letter) + stroke * 1.2 for letter in text]  # room for the stroke between letters
    mask = Image.new("L", (round(sum(advances)) + 4 * stroke, round(large * 1.3)))
    draw, x = ImageDraw.Draw(mask), 2.0 * stroke
    for letter, advance in zip(text, advances, strict=True):
        baseline = (x, (mask.height + large * _CAP_HEIGHT) / 2)
        draw.text(baseline, letter, 255, font, anchor="ls", stroke_width=stroke, stroke_fill=255)
        x += advance
    left, _, right, _ = mask.getbbox() or (0, 0, _OVERSAMPLE, 0)
    mask = mask.crop((left, 0, right, mask.height))
    return mask.resize((min(widest, mask.width // _OVERSAMPLE), mask.height // _OVERSAMPLE), Image.Resampling.BOX)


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
