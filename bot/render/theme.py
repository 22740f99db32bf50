"""Colours, and the fixed palette that makes pictures quick to encode and small."""

from dataclasses import dataclass, replace
from functools import cache

from PIL import Image

from bot.engine.cards import Card, Suit

Colour = tuple[int, int, int]

_EDGE_SHADES = 6  # between two colours that meet, enough for a smooth edge


@dataclass(frozen=True)
class Theme:
    felt: Colour = (22, 101, 72)
    tray: Colour = (16, 82, 58)
    bar: Colour = (9, 51, 37)
    label: Colour = (222, 242, 230)
    faint: Colour = (136, 200, 168)
    gold: Colour = (255, 205, 84)
    hint: Colour = (64, 216, 255)
    paper: Colour = (255, 253, 247)
    moved_paper: Colour = (255, 240, 184)
    hint_paper: Colour = (206, 243, 255)
    edge: Colour = (128, 134, 130)
    red: Colour = (204, 22, 42)
    black: Colour = (22, 24, 32)
    back: Colour = (32, 62, 142)
    back_pattern: Colour = (70, 104, 190)
    colour_blind: bool = False

    def reversed(self, card: Card) -> bool:
        """The colour-blind deck prints red cards light on dark, so that red or black reads in greyscale."""
        return self.colour_blind and card.is_red

    def hollow(self, suit: Suit) -> bool:
        """It also draws one suit of each colour in outline."""
        return self.colour_blind and suit in (Suit.CLUBS, Suit.DIAMONDS)


@cache
def theme_for(colour_blind: bool = False, high_contrast: bool = False) -> Theme:
    theme = Theme(colour_blind=colour_blind)
    if colour_blind:
        theme = replace(theme, red=(176, 48, 0))
    if high_contrast:
        white, black = (255, 255, 255), (0, 0, 0)
        theme = replace(theme, felt=black, tray=(28, 28, 28), bar=(44, 44, 44), label=white, faint=(165, 165, 165))
        theme = replace(theme, paper=white, black=black, edge=(60, 60, 60), red=(168, 0, 16), gold=(255, 224, 0))
    return theme


@cache
def _palette(theme: Theme) -> Image.Image:
    papers = (theme.paper, theme.moved_paper, theme.hint_paper)
    meetings = [(paper, ink) for paper in papers for ink in (theme.red, theme.black, theme.edge, theme.gold)]
    meetings += [
        (ground, ink)
        for ground in (theme.felt, theme.tray, theme.bar)
        for ink in (theme.label, theme.faint, theme.gold, theme.edge)
    ]
    meetings += [(theme.back, theme.back_pattern), (theme.back, theme.paper), (theme.felt, theme.bar)]
    meetings += [(theme.felt, theme.hint), (theme.hint, theme.bar), (theme.gold, theme.red), (theme.felt, theme.red)]
    colours = dict.fromkeys(
        tuple(round(one + (other - one) * step / _EDGE_SHADES) for one, other in zip(*pair, strict=True))
        for pair in meetings
        for step in range(_EDGE_SHADES + 1)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in colours for channel in colour])
    return palette


def to_palette(image: Image.Image, theme: Theme) -> Image.Image:
    return image.quantize(palette=_palette(theme), dither=Image.Dither.NONE)


@cache
def palette_index(theme: Theme, colour: Colour) -> int:
    return to_palette(Image.new("RGB", (1, 1), colour), theme).tobytes()[0]
