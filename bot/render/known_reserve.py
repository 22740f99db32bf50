"""A band that lists the reserve's face-down cards, which are known by elimination once the stock is seen."""

from functools import lru_cache

from PIL import Image

from bot.engine.cards import RANK_LABELS, Cards, Suit
from bot.render.canvas import Canvas
from bot.render.layout import KNOWN_ROW, Box
from bot.render.masks import stamp, suit_mark
from bot.render.theme import Colour, Theme, to_palette
from bot.text.messages import msg_as

_TITLE_WIDTH, _CELL, _GAP = 232, 42, 10
_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def paint_known_reserve(canvas: Canvas, box: Box, cards: Cards) -> None:
    """By suit and rank, which says nothing about their order."""
    theme, (left, top, right, bottom) = canvas.theme, box
    # Translators: heads a list of the reserve's face-down cards, in no order. About 18 letters fit.
    title = canvas.words(msg_as("picture", "still in reserve"), 29, theme.label, theme.bar, _TITLE_WIDTH - 24)
    canvas.image.paste(title, (left + 13, (top + bottom - title.height) // 2))
    in_a_row = len(_SUITS) // ((bottom - top) // KNOWN_ROW)
    for row, first in enumerate(range(0, len(_SUITS), in_a_row)):
        suits = [held for suit in _SUITS[first : first + in_a_row] if (held := [it for it in cards if it.suit is suit])]
        cells = sum(len(held) + 1 for held in suits)
        cell = min(_CELL, (right - left - _TITLE_WIDTH - _GAP * len(suits)) // max(1, cells))
        x, y = left + _TITLE_WIDTH, top + 6 + KNOWN_ROW * row
        for held in suits:
            ink, paper = theme.red if held[0].is_red else theme.black, theme.paper
            ink, paper = (paper, ink) if theme.reversed(held[0]) else (ink, paper)
            canvas.fill((x, y, x + cell * (len(held) + 1), y + KNOWN_ROW - 6), paper)
            canvas.image.paste(_suit(theme, held[0].suit, cell, ink, paper), (x, y))
            for card in held:
                x += cell
                rank = canvas.words(RANK_LABELS[card.rank], 35, ink, paper, cell - 4)
                canvas.image.paste(rank, (x + (cell - rank.width) // 2, y + 1))
            x += cell + _GAP


@lru_cache(maxsize=64)
def _suit(theme: Theme, suit: Suit, width: int, ink: Colour, paper: Colour) -> Image.Image:
    image = Image.new("RGB", (width, KNOWN_ROW - 6), paper)
    stamp(image, suit_mark(suit, min(30, width - 4), theme.hollow(suit)), ink, (width / 2 + 1, image.height / 2))
    return to_palette(image, theme)
