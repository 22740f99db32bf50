"""Tables under captions. /review shows one at a time, since two are too small on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.engine.view import View
from bot.render.marks import Marks
from bot.render.png import encode
from bot.render.sprites import label_sprite
from bot.render.table import draw_table
from bot.render.theme import Theme, palette_index
from bot.text.catalogues import ENGLISH
from bot.text.messages import translate

_CAPTION_HEIGHT, _GAP = 72, 24


class Panel(NamedTuple):
    caption: str
    view: View
    marks: Marks


def comparison_png(panels: Sequence[Panel], theme: Theme, locale: str = ENGLISH) -> bytes:
    tables = [draw_table(panel.view, panel.marks, theme, locale) for panel in panels]
    width, height = tables[0].size
    size = (len(tables) * (width + _GAP) - _GAP, height + _CAPTION_HEIGHT)
    image = Image.new("P", size, palette_index(theme, theme.black))
    image.putpalette(tables[0].getpalette() or [])
    for place, (panel, table) in enumerate(zip(panels, tables, strict=True)):
        left, ink = place * (width + _GAP), theme.hint_paper if panel.marks.is_hint else theme.moved_paper
        caption = label_sprite(theme, translate(panel.caption, locale), 46, ink, theme.black, width - _GAP)
        image.paste(caption, (left + (width - caption.width) // 2, (_CAPTION_HEIGHT - caption.height) // 2))
        image.paste(table, (left, _CAPTION_HEIGHT))
    return encode(image)
