"""A table with its parts numbered, over a key that says what each is for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.engine.cards import RANK_LABELS
from bot.engine.view import View
from bot.render.canvas import Canvas
from bot.render.layout import TOP_CARD, Spot, layout_for
from bot.render.marks import Marks
from bot.render.png import encode
from bot.render.table import draw_table
from bot.render.theme import Theme
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, joined, msg, msg_as

_LINE, _BADGE, _ROOM_FOR_PILES = 62, 54, 318


def _labels(view: View) -> Sequence[tuple[Message, Spot]]:
    layout = layout_for(view.variant)
    assert layout.panel
    foundation, longest = layout.foundations[1][0], layout.piles[max(range(4), key=lambda at: len(view.tableau[at]))]
    lower = TOP_CARD.height - 22
    return (
        (
            # Translators: these five are each one line of a picture. Beyond 55 letters they get hard to read.
            msg_as("picture", "Foundations: up in suit from the base, here {rank}", rank=RANK_LABELS[view.base]),
            (foundation[0] - 2, layout.trays[0][3] - 16),
        ),
        (
            msg_as("picture", "Piles: down in alternating colours, King on Ace"),
            (longest[0] + layout.card.width // 2, longest[1] + layout.step(2) + layout.card.height + 22),
        ),
        (
            msg_as("picture", "Reserve: the top card plays, and fills spaces"),
            (layout.reserve[0] + 8, layout.reserve[1] + lower),
        ),
        (
            msg_as("picture", "Stock: draw to the waste, whose top card plays"),
            (layout.stock[0] + TOP_CARD.width + 6, layout.stock[1] + lower),
        ),
        (
            msg_as("picture", "Seen stock: every card that has turned up"),
            (
                layout.panel.groups[3][0] + 56 + layout.panel.step[0],
                layout.panel.groups[3][1] + 22 + layout.panel.step[1],
            ),
        ),
    )


@lru_cache(maxsize=16)
def labelled_png(view: View, theme: Theme, locale: str = ENGLISH) -> bytes:
    """For a table early in its game, whose piles are short."""
    theme, layout, labels = replace(theme, shows_stock=True), layout_for(view.variant), _labels(view)
    width, top = layout.size[0], layout.piles[0][1] + _ROOM_FOR_PILES
    canvas = Canvas(theme, (width, top + len(labels) * _LINE + 24), theme.bar, locale)
    canvas.image.paste(draw_table(view, Marks(), theme, locale).crop((0, 0, width, top)))
    for number, (label, spot) in enumerate(labels, 1):
        middle = top + 12 + _LINE * number - _LINE // 2
        for centre in (spot, (42, middle)):
            canvas.tag(str(number), _BADGE, theme.bar, theme.hint, centre)
        words = canvas.words(label, 37, theme.label, theme.bar, width - 96)
        canvas.image.paste(words, (84, middle - words.height // 2))
    return encode(canvas.image)


def labelled_alt_text(view: View) -> Message:
    return msg("A table with its parts labelled. {labels}.", labels=joined((label for label, _ in _labels(view)), ". "))
