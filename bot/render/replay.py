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
_CLEAR = 255  # past the end of every theme's palette
_KEEP = 1  # GIF's code for leaving a frame under the next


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
    file.writelines([*header, *GifImagePlugin.getdata(shown, duration=_FIRST_MS, disposal=_KEEP)])
    for number in range(1, len(views)):
        frame = draw_table(views[number], what_changed(views[number - 1], views[number]), theme, locale)
        patch, corner = _changes(shown, frame)
        duration = _LAST_MS if number == len(views) - 1 else pace
        file.writelines(GifImagePlugin.getdata(patch, corner, duration=duration, transparency=_CLEAR, disposal=_KEEP))
        shown = frame
    return file.getvalue() + b";"


def _changes(shown: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """A patch, and where it goes. It is clear wherever nothing changed, which compresses to almost nothing."""
    difference = ImageChops.difference(frame, shown)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = frame.crop(box)
    same = Image.frombytes("L", patch.size, difference.crop(box).tobytes()).point([255] + [0] * 255)
    patch.paste(_CLEAR, mask=same)
    return patch, box[:2]
