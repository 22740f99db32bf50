"""Two outcomes side by side, large enough to read on a phone. The cards that lie differently are marked."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PIL import Image

from bot.engine.cards import Card, Cards
from bot.engine.moves import pile_name
from bot.render.canvas import Canvas
from bot.render.layout import LABEL_HEIGHT
from bot.render.png import encode
from bot.render.sprites import Shape, Tint, back_sprite, card_sprite, fold_sprite, outline_mask
from bot.render.theme import Colour, Theme
from bot.text.messages import msg_as

_CHIP, _ACROSS, _PITCH, _ROW = Shape(108, 52, 46), 4, 115, 58
_WIDTH, _GUTTER, _CAPTION, _MARGIN = 476, 8, 124, 13
_LONGEST_PILE = 7  # where the piles need several bands

# A cell holds a card, a count of cards left out, or the label of some face-down cards. It also says if it is marked.
_Cell = tuple[Card | int | str, bool]
_Band = tuple[str | range, Sequence[Sequence[_Cell]]]  # a heading or the piles' numbers, and columns


class Side(NamedTuple):
    caption: str
    chance: float
    foundations: Cards
    tableau: tuple[Cards, ...]
    face_down: tuple[int, ...]
    only_here: Cards


class Comparison(NamedTuple):
    played: Side
    better: Side


def comparison_png(sides: Comparison, theme: Theme, locale: str) -> bytes:
    pairs = zip(_bands(*sides), _bands(*sides[::-1]), strict=True)
    bands = [(pair, rows) for pair in pairs if (rows := max(len(each) for _, columns in pair for each in columns))]
    height = _CAPTION + sum(LABEL_HEIGHT + 12 + _ROW * rows for _, rows in bands) + 12
    canvas = Canvas(theme, (2 * _WIDTH + _GUTTER, height), theme.bar, locale)
    looks = (sides.played, theme.gold, Tint.MOVED), (sides.better, theme.hint, Tint.HINTED)
    for number, (side, ink, tint) in enumerate(looks):
        left, y = number * (_WIDTH + _GUTTER), _CAPTION
        canvas.fill((left, _CAPTION, left + _WIDTH, height), theme.felt)
        for line, text in enumerate((side.caption, f"{side.chance:.0%}")):
            words = canvas.words(text, 44, ink, theme.bar, _WIDTH - 2 * _MARGIN)
            canvas.image.paste(words, (left + (_WIDTH - words.width) // 2, 8 + 54 * line))
        for pair, rows in bands:
            _paint(canvas, pair[number], left + _MARGIN, y + LABEL_HEIGHT + 12, tint, ink)
            y += LABEL_HEIGHT + 12 + _ROW * rows
    return encode(canvas.image)


def _bands(side: Side, other: Side) -> Iterator[_Band]:
    yield msg_as("picture", "foundations"), _grid([(card, card not in other.foundations) for card in side.foundations])
    for first in range(0, len(side.tableau), _ACROSS):
        piles = range(len(side.tableau))[first : first + _ACROSS]
        columns = [_pile(side.tableau[pile], other.tableau[pile]) for pile in piles]
        columns = columns if len(side.tableau) <= _ACROSS else list(map(_folded, columns))
        yield piles, [[*_backs(side, pile), *cells] for pile, cells in zip(piles, columns, strict=True)]
    # Translators: heads the stock cards that drawing brings up after one of two moves, and not after the other.
    yield msg_as("picture", "in reach only this way"), _grid([(card, True) for card in side.only_here])


def _grid(cells: Sequence[_Cell]) -> list[Sequence[_Cell]]:
    return [cells[column::_ACROSS] for column in range(_ACROSS)]


def _pile(cards: Cards, others: Cards) -> Sequence[_Cell]:
    return [(card, card != other) for card, other in zip_longest(cards, others) if card]


def _backs(side: Side, pile: int) -> Sequence[_Cell]:
    """A pile's face-down cards. They are marked if nothing lies on them, so that the top card is about to turn up."""
    return [(str(side.face_down[pile]), not side.tableau[pile])] if side.face_down[pile] else []


def _folded(cells: Sequence[_Cell]) -> Sequence[_Cell]:
    left_out = len(cells) - _LONGEST_PILE + 1
    return [(left_out, False), *cells[left_out:]] if left_out > 1 else cells


def _paint(canvas: Canvas, band: _Band, left: int, top: int, tint: Tint, ink: Colour) -> None:
    (heading, columns), theme = band, canvas.theme
    if isinstance(heading, str):
        canvas.name_pile("", heading, (left, top), _WIDTH - 2 * _MARGIN, theme.felt)
    for column, cells in enumerate(columns):
        x = left + _PITCH * column
        if isinstance(heading, range):
            canvas.name_pile(pile_name(heading[column]), "", (x, top), _CHIP.width, theme.felt)
        for row, (card, is_marked) in enumerate(cells):
            spot, paper = (x, top + _ROW * row), tint if is_marked else Tint.PLAIN
            canvas.image.paste(_chip(theme, card, paper), spot, outline_mask(_CHIP))
            if is_marked:
                canvas.ring(spot, spot, _CHIP, ink)


def _chip(theme: Theme, content: Card | int | str, paper: Tint) -> Image.Image:
    if isinstance(content, Card):
        return card_sprite(theme, _CHIP, content, paper)
    return back_sprite(theme, _CHIP, content) if isinstance(content, str) else fold_sprite(theme, _CHIP, content)
