"""A finished game as an animated GIF."""

import io
from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bot.engine.view import View
from bot.render.marks import Marks, what_changed
from bot.render.table import draw_table
from bot.render.theme import Theme
from bot.text.catalogues import ENGLISH

_RUNNING_MS, _SLOWEST_MS, _QUICKEST_MS, _FIRST_MS, _LAST_MS = 50_000, 600, 160, 1200, 4000


def replay_gif(views: Sequence[View], theme: Theme, most_bytes: int, locale: str = ENGLISH) -> bytes | None:
    """Leaves out frames, evenly, until it fits. None if not even the first and last do."""
    frames = len(views)
    while True:
        kept = [views[round(frame * (len(views) - 1) / max(1, frames - 1))] for frame in range(frames)]
        gif = _encode(kept, theme, locale)
        if len(gif) <= most_bytes:
            return gif
        if frames <= 2:
            return None
        frames = max(2, int(frames * 0.8 * most_bytes / len(gif)))


def _encode(views: Sequence[View], theme: Theme, locale: str) -> bytes:
    # Frame by frame, and only what changed: Pillow's own animation writer would hold every frame in memory.
    pace = max(_QUICKEST_MS, min(_SLOWEST_MS, _RUNNING_MS // len(views)))
    shown: Image.Image = draw_table(views[0], Marks(), theme, locale)
    file = io.BytesIO()
    header, _ = GifImagePlugin.getheader(shown.copy(), info={"loop": 0, "optimize": False})
    file.writelines([*header, *GifImagePlugin.getdata(shown, duration=_FIRST_MS)])
    for number in range(1, len(views)):
        frame = draw_table(views[number], what_changed(views[number - 1], views[number]), theme, locale)
        box = ImageChops.difference(frame, shown).getbbox() or (0, 0, 1, 1)
        duration = _LAST_MS if number == len(views) - 1 else pace
        file.writelines(GifImagePlugin.getdata(frame.crop(box), box[:2], duration=duration))
        shown = frame
    return file.getvalue() + b";"
