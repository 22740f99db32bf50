"""The pictures other than a table, as data, and drawing any of them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.view import View
from bot.render.calendar import Calendar, calendar_png
from bot.render.chart import Chart, chart_png
from bot.render.comparison import Comparison, comparison_png
from bot.render.labelled import labelled_png
from bot.render.panel import Panel, panel_png
from bot.render.seen_stock import stock_png
from bot.render.stats import Headlines, StatsSheet, headlines_png, stats_png
from bot.render.theme import Theme


class SeenStock(NamedTuple):
    view: View


class Legend(NamedTuple):
    """A table with its parts named."""

    view: View


class Film(NamedTuple):
    name: str
    views: Sequence[View]


Drawing = Calendar | Chart | Headlines | Comparison | Panel | StatsSheet | SeenStock | Legend


def draw(drawing: Drawing, theme: Theme, locale: str) -> tuple[str, bytes]:
    """A file's name, and its PNG."""
    match drawing:
        case Chart():
            return "review.png", chart_png(drawing, theme, locale)
        case Comparison():
            return "review.png", comparison_png(drawing, theme, locale)
        case Panel():
            return "review.png", panel_png(drawing, theme, locale)
        case StatsSheet():
            return "stats.png", stats_png(drawing, theme, locale)
        case Headlines():
            return "stats.png", headlines_png(drawing, theme, locale)
        case Calendar():
            return "calendar.png", calendar_png(drawing, theme, locale)
        case SeenStock(view):
            return "stock.png", stock_png(view, theme, locale)
        case Legend(view):
            return "rules.png", labelled_png(view, theme, locale)
