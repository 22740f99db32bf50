"""A table with its parts numbered, over a key that says what each is for."""

from dataclasses import replace
from functools import lru_cache

from bot.engine.cards import RANK_LABELS
from bot.engine.variants import Building, Variant
from bot.engine.view import View
from bot.render.canvas import Canvas
from bot.render.layout import Spot, layout_for
from bot.render.marks import Marks
from bot.render.png import encode
from bot.render.table import draw_table
from bot.render.theme import Theme
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, joined, msg, msg_as

_LINE, _BADGE, _ROOM_FOR_PILES, _ROOM_FOR_BACK = 62, 54, 318, 14


def _labels(view: View) -> list[tuple[Message, Spot]]:
    """Each line of the key, and where its number goes on the table."""
    variant, layout = view.variant, layout_for(view.variant)
    foot = layout.top_card.height - 22
    longest = max(range(variant.piles), key=lambda pile: len(view.tableau[pile]))
    (x, y), rows, backs = layout.piles[longest], len(view.tableau[longest]), view.face_down[longest]
    under_pile = y + backs * layout.face_down_step(backs, rows) + (rows - 1) * layout.step(rows) + layout.card.height
    labels = [
        (_foundations(view), (layout.foundations[1][0][0] - 2, layout.trays[0][3] - 16)),
        (_piles(variant), (x + layout.card.width // 2, under_pile + 22)),
    ]
    if layout.reserve:
        labels.append((_reserve(variant), (layout.reserve[0] + 8, layout.reserve[1] + foot)))
    if variant.staircase:
        x, y = layout.piles[-1]
        labels.append((msg_as("picture", "A face-down card turns up when it is uncovered"), (x, y + 50)))
    stock = (layout.stock[0] + layout.top_card.width + 6, layout.stock[1] + (70 if view.turnovers == 0 else foot))
    labels.append((msg_as("picture", "Stock: draw to the waste, whose top card plays"), stock))
    if (panel := layout.panel) and panel.box[1] < _cut_at(view):
        (x, y), (across, down) = panel.groups[3], panel.step
        labels.append(
            (msg_as("picture", "Seen stock: every card that has turned up"), (x + 56 + across, y + 22 + down))
        )
    return labels


def _foundations(view: View) -> Message:
    if view.variant.starts_from_aces:
        return msg_as("picture", "Foundations: up in suit from Ace to King")
    # Translators: this and its neighbours are each one line of a picture. Beyond 55 letters they get hard to read.
    return msg_as("picture", "Foundations: up in suit from the base, here {rank}", rank=RANK_LABELS[view.base])


def _piles(variant: Variant) -> Message:
    if variant.building is Building.IN_SUIT:
        return msg_as("picture", "Piles: down in suit")
    if variant.building is Building.ANY_SUIT:
        return msg_as("picture", "Piles: down in any suit")
    if variant.starts_from_aces and not variant.builds_on_base:
        return msg_as("picture", "Piles: down in alternating colours")
    return msg_as("picture", "Piles: down in alternating colours, King on Ace")


def _reserve(variant: Variant) -> Message:
    if variant.reserve_fills_spaces:
        return msg_as("picture", "Reserve: the top card plays, and fills spaces")
    return msg_as("picture", "Reserve: the top card plays")


def _cut_at(view: View) -> int:
    """The table is cut off under its short piles, and the key goes there."""
    return layout_for(view.variant).piles[0][1] + _ROOM_FOR_PILES + _ROOM_FOR_BACK * max(view.face_down)


@lru_cache(maxsize=16)
def labelled_png(view: View, theme: Theme, locale: str = ENGLISH) -> bytes:
    """For a table early in its game, whose piles are short."""
    theme, layout, labels = replace(theme, shows_stock=True), layout_for(view.variant), _labels(view)
    width, top = layout.size[0], _cut_at(view)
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
