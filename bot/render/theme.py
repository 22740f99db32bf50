"""Colours, and the fixed palette that makes pictures quick to encode and small."""

from dataclasses import dataclass, replace
from functools import cache

from PIL import Image

from bot.engine.cards import Card, Suit
from bot.preferences import Contrast, Deck, Preferences

Colour = tuple[int, int, int]

_EDGE_SHADES = 6  # between two colours that meet, enough for a smooth edge


@dataclass(frozen=True)
class Theme:
    felt: Colour = (23, 108, 76)
    tray: Colour = (13, 68, 49)
    bar: Colour = (7, 42, 31)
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
    # Cards of the seen stock that drawing passes over.
    dim_paper: Colour = (27, 92, 68)
    dim_red: Colour = (255, 164, 152)
    dim_black: Colour = (200, 224, 212)
    shows_stock: bool = True

    def reversed(self, card: Card) -> bool:
        """The colour-blind deck prints red cards light on dark, so that red or black reads in greyscale."""
        return self.colour_blind and card.is_red

    def hollow(self, suit: Suit) -> bool:
        """It also draws one suit of each colour in outline."""
        return self.colour_blind and suit in (Suit.CLUBS, Suit.DIAMONDS)


@cache
def theme_for(colour_blind: bool = False, high_contrast: bool = False, shows_stock: bool = True) -> Theme:
    theme = Theme(colour_blind=colour_blind, shows_stock=shows_stock)
    if colour_blind:
        theme = replace(theme, red=(168, 42, 0))
    if high_contrast:
        white, black = (255, 255, 255), (0, 0, 0)
        theme = replace(theme, felt=black, tray=(28, 28, 28), bar=(44, 44, 44), label=white, faint=(180, 180, 180))
        theme = replace(theme, paper=white, black=black, edge=(60, 60, 60), red=(168, 0, 16), gold=(255, 224, 0))
        theme = replace(theme, dim_paper=(56, 56, 56), dim_black=(232, 232, 232))
    if colour_blind:  # light on dark means red here, so a dim black card stays dark on light
        theme = replace(theme, dim_paper=(160, 172, 166), dim_black=theme.black, dim_red=(84, 32, 12))
    return theme


def theme_of(preferences: Preferences) -> Theme:
    return theme_for(
        preferences.deck == Deck.COLOUR_BLIND, preferences.contrast == Contrast.HIGH, preferences.shows_stock
    )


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
    meetings += [(theme.dim_paper, ink) for ink in (theme.dim_red, theme.dim_black, theme.tray)]
    meetings += [(theme.gold, theme.black), (theme.tray, theme.back), (theme.tray, theme.paper)]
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


def blank_picture(theme: Theme, size: tuple[int, int], colour: Colour) -> Image.Image:
    image = Image.new("P", size, palette_index(theme, colour))
    image.putpalette(_palette(theme).palette or [])
    return image


@cache
def palette_index(theme: Theme, colour: Colour) -> int:
    return to_palette(Image.new("RGB", (1, 1), colour), theme).tobytes()[0]
