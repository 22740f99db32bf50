"""A table under a caption, for a page of a review."""

from typing import NamedTuple

from bot.engine.view import View
from bot.render.canvas import Canvas
from bot.render.marks import Marks
from bot.render.png import encode
from bot.render.table import draw_table
from bot.render.theme import Theme
from bot.text.catalogues import ENGLISH

_CAPTION_HEIGHT, _MARGINS = 72, 24


class Panel(NamedTuple):
    caption: str
    view: View
    marks: Marks


def panel_png(panel: Panel, theme: Theme, locale: str = ENGLISH) -> bytes:
    table = draw_table(panel.view, panel.marks, theme, locale)
    canvas = Canvas(theme, (table.width, table.height + _CAPTION_HEIGHT), theme.black, locale)
    ink = theme.hint_paper if panel.marks.is_hint else theme.moved_paper
    caption = canvas.words(panel.caption, 46, ink, theme.black, table.width - _MARGINS)
    canvas.image.paste(caption, ((table.width - caption.width) // 2, (_CAPTION_HEIGHT - caption.height) // 2))
    canvas.image.paste(table, (0, _CAPTION_HEIGHT))
    return encode(canvas.image)
