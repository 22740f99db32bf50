"""Drawing and encoding a table, against only saving the same picture as a default RGB PNG."""

import io
import time
from itertools import accumulate, pairwise
from statistics import median

from PIL import Image

from benchmarks.common import report, seeded_table
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.render.marks import what_changed
from bot.render.table import table_png
from bot.render.theme import theme_for
from bot.search.solver import solve_short


def baseline_seconds(png):
    """What an ordinary Pillow bot spends on saving this picture."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    began = time.perf_counter()
    image.save(io.BytesIO(), "PNG")
    return time.perf_counter() - began


def views_of_a_game(variant):
    start = seeded_table(variant, 0)
    line = solve_short(start, 10).line
    return [table.view() for table in accumulate(line, Table.play, initial=start)]


def run():
    largest = 0
    for variant in VARIANTS.values():
        drawing, saving = [], []
        for before, view in pairwise(views_of_a_game(variant)):
            began = time.perf_counter()
            png = table_png(view, what_changed(before, view), theme_for())
            drawing.append(time.perf_counter() - began)
            saving.append(baseline_seconds(png))
            largest = max(largest, len(png))
        detail = f"{1000 * median(drawing):.1f} ms against {1000 * median(saving):.1f} ms"
        report(f"{variant.id}: picture / baseline", median(drawing) / median(saving), at_most=0.25, detail=detail)
    report("largest picture, KB", largest // 1000, at_most=100)
