"""The band along the foot of a table's picture: an open reserve, or the cards that must still be face down."""

from functools import lru_cache

from PIL import Image

from bot.engine.cards import RANK_LABELS, Cards, Suit
from bot.engine.view import View
from bot.render.canvas import Canvas
from bot.render.layout import BAND_ROW, CHIPS_IN_BAND_ROW, Box
from bot.render.masks import stamp, suit_mark
from bot.render.sprites import Shape, Tint, card_sprite, outline_mask
from bot.render.theme import Colour, Theme, to_palette
from bot.text.messages import Message, msg_as

_TITLE_WIDTH, _CELL, _GAP = 232, 42, 10
_CHIP = Shape(114, BAND_ROW - 4, 42)
_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def paint_band(canvas: Canvas, box: Box, view: View) -> None:
    canvas.fill(box, canvas.theme.bar)
    if cards := view.reserve_cards[-2::-1]:
        # Translators: heads the cards under the top of a face-up reserve, in order. About 18 letters fit.
        _title(canvas, box, msg_as("picture", "next in reserve"))
        _paint_in_order(canvas, box, cards)
    elif view.face_down_count and (cards := view.hidden or ()):
        # Translators: each heads a list of face-down cards, in no order. About 18 letters fit.
        in_reserve, in_piles = msg_as("picture", "still in reserve"), msg_as("picture", "still face down")
        _title(canvas, box, in_piles if any(view.face_down) else in_reserve)
        _paint_by_suit(canvas, box, cards)


def _title(canvas: Canvas, box: Box, words: Message) -> None:
    theme, (left, top, _, bottom) = canvas.theme, box
    title = canvas.words(words, 29, theme.label, theme.bar, _TITLE_WIDTH - 24)
    canvas.image.paste(title, (left + 13, (top + bottom - title.height) // 2))


def _paint_in_order(canvas: Canvas, box: Box, cards: Cards) -> None:
    for place, card in enumerate(cards):
        row, column = divmod(place, CHIPS_IN_BAND_ROW)
        spot = (box[0] + _TITLE_WIDTH + (_CHIP.width + 6) * column, box[1] + 5 + BAND_ROW * row)
        canvas.image.paste(card_sprite(canvas.theme, _CHIP, card, Tint.PLAIN), spot, outline_mask(_CHIP))


def _paint_by_suit(canvas: Canvas, box: Box, cards: Cards) -> None:
    """Sorted by suit and rank, which says nothing about where each card lies."""
    theme, (left, top, right, bottom) = canvas.theme, box
    in_a_row = len(_SUITS) // ((bottom - top) // BAND_ROW)
    for row, first in enumerate(range(0, len(_SUITS), in_a_row)):
        suits = [held for suit in _SUITS[first : first + in_a_row] if (held := [it for it in cards if it.suit is suit])]
        cells = sum(len(held) + 1 for held in suits)
        cell = min(_CELL, (right - left - _TITLE_WIDTH - _GAP * len(suits)) // max(1, cells))
        x, y = left + _TITLE_WIDTH, top + 6 + BAND_ROW * row
        for held in suits:
            ink, paper = theme.red if held[0].is_red else theme.black, theme.paper
            ink, paper = (paper, ink) if theme.reversed(held[0]) else (ink, paper)
            canvas.fill((x, y, x + cell * (len(held) + 1), y + BAND_ROW - 6), paper)
            canvas.image.paste(_suit(theme, held[0].suit, cell, ink, paper), (x, y))
            for card in held:
                x += cell
                rank = canvas.words(RANK_LABELS[card.rank], 35, ink, paper, cell - 4)
                canvas.image.paste(rank, (x + (cell - rank.width) // 2, y + 1))
            x += cell + _GAP


@lru_cache(maxsize=64)
def _suit(theme: Theme, suit: Suit, width: int, ink: Colour, paper: Colour) -> Image.Image:
    image = Image.new("RGB", (width, BAND_ROW - 6), paper)
    stamp(image, suit_mark(suit, min(30, width - 4), theme.hollow(suit)), ink, (width / 2 + 1, image.height / 2))
    return to_palette(image, theme)
