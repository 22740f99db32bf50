"""/stats as a picture, in the style of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from PIL import Image, ImageDraw

from bot.render.layout import Box
from bot.render.masks import rounded, stamp
from bot.render.painter import WIDTH, Painter
from bot.render.theme import Theme
from bot.text.catalogues import ENGLISH
from bot.text.messages import msg

CALENDAR_WEEKS = 5


@dataclass(frozen=True, slots=True)
class StatsSheet:
    title: str
    played: str
    headlines: Sequence[tuple[str, str]]  # four figures, each with its name
    trend: Sequence[float]  # the win rate over time, 0 to 1, oldest first
    trend_title: str
    home: Sequence[tuple[float, bool]]  # recent games: the share of cards home, and whether it was won
    today: date
    dailies: Mapping[date, bool]  # whether that day's deal was won
    daily_title: str
    records: Sequence[tuple[str, str]]
    accuracy: Sequence[float] = ()  # of reviewed games, 0 to 1, oldest first


@dataclass(frozen=True, slots=True)
class Headlines:
    figures: Sequence[tuple[str, str]]  # four figures, each with its name


def stats_png(sheet: StatsSheet, theme: Theme, locale: str = ENGLISH) -> bytes:
    painter = _Painter(1000, theme, locale)
    painter.bar(sheet.title, sheet.played)
    painter.headlines(sheet.headlines)
    wins = painter.panel((16, 226, 448, 436), sheet.trend_title)
    painter.trend(wins, sheet.trend, msg("Finish a game to start the line"))
    # Translators: the words of this picture are made smaller to fit, so keep them short.
    accuracy = painter.panel((464, 226, 896, 436), msg("Accuracy in reviews"))
    painter.trend(accuracy, sheet.accuracy, msg("Review a game to start the line"))
    painter.home(painter.panel((16, 452, 896, 652), msg("Cards home in each recent game")), sheet.home)
    painter.calendar(painter.panel((16, 668, 420, 984), sheet.daily_title), sheet.today, sheet.dailies)
    painter.records(painter.panel((436, 668, 896, 984), msg("Records")), sheet.records)
    return painter.png()


def headlines_png(headlines: Headlines, theme: Theme, locale: str = ENGLISH) -> bytes:
    """The figures stand two by two, so that they are large on a phone."""
    painter = _Painter(388, theme, locale)
    for place, (name, figure) in enumerate(headlines.figures):
        left, top = 16 + 448 * (place % 2), 16 + 186 * (place // 2)
        painter.plate((left, top, left + 432, top + 170), theme.paper, 14)
        painter.write(figure, 84, theme.red if place in (0, 3) else theme.black, left + 216, top + 62, 0.5, 400)
        painter.write(name, 38, theme.black, left + 216, top + 134, 0.5, 400)
    return painter.png()


class _Painter(Painter):
    def _nothing_yet(self, box: Box, text: str) -> None:
        self.write(text, 30, self.theme.faint, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, 0.5, box[2] - box[0])

    def headlines(self, figures: Sequence[tuple[str, str]]) -> None:
        for place, (name, figure) in enumerate(figures):
            left = 16 + 224 * place
            self.plate((left, 78, left + 208, 210), self.theme.paper, 12)
            self.write(figure, 60, self.theme.black if place % 2 else self.theme.red, left + 104, 126, 0.5, 184)
            self.write(name, 29, self.theme.black, left + 104, 182, 0.5, 190)

    def panel(self, box: Box, title: str) -> Box:
        """Draws a titled tray, and returns the room inside it."""
        self.plate(box, self.theme.tray, 14)
        self.write(title, 29, self.theme.label, box[0] + 18, box[1] + 28, 0, box[2] - box[0] - 36)
        return box[0] + 18, box[1] + 62, box[2] - 18, box[3] - 18

    def trend(self, box: Box, rates: Sequence[float], if_empty: str) -> None:
        if not rates:
            self._nothing_yet(box, if_empty)
            return
        left, top, right, bottom = box[0] + 88, box[1] + 6, box[2] - 8, box[3] - 6
        ceiling = next(share for share in (0.1, 0.25, 0.5, 1) if max(rates) <= share)
        for share, y in ((ceiling, top), (0, bottom)):
            self.draw.line((left, y, right, y), self.theme.felt, 3)
            self.write(f"{share:.0%}", 26, self.theme.faint, left - 12, y, 1)
        steps = max(1, len(rates) - 1)
        points = [
            (right - (right - left) * (len(rates) - 1 - place) / steps, bottom - (bottom - top) * rate / ceiling)
            for place, rate in enumerate(rates)
        ]
        line = Image.new("L", (WIDTH * 2, box[3] * 2 + 20))
        ImageDraw.Draw(line).line([(x * 2, y * 2) for x, y in points], 255, 10, joint="curve")
        self.image.paste(self.theme.gold, (0, 0), line.reduce(2))
        stamp(self.image, rounded(20, 20, 10), self.theme.gold, points[-1])

    def home(self, box: Box, games: Sequence[tuple[float, bool]]) -> None:
        if not games:
            self._nothing_yet(box, msg("No finished games yet"))
            return
        left, top, right, bottom = box
        pitch = min(44, (right - left) / len(games))
        for place, (share, won) in enumerate(games):
            x = round(left + place * pitch)
            self.image.paste(self.theme.felt, (x, top, x + int(pitch) - 5, bottom))
            bar = (x, bottom - max(3, round((bottom - top) * share)), x + int(pitch) - 5, bottom)
            self.image.paste(self.theme.gold if won else self.theme.faint, bar)

    def calendar(self, box: Box, today: date, dailies: Mapping[date, bool]) -> None:
        theme, first = self.theme, today - timedelta(days=today.weekday(), weeks=CALENDAR_WEEKS - 1)
        for column, initial in enumerate(self.weekday_initials()):
            self.write(initial, 22, theme.faint, box[0] + 53 * column + 24, box[1] + 2, 0.5)
        for offset in range((today - first).days + 1):
            day = first + timedelta(days=offset)
            x, y = box[0] + 53 * (offset % 7), box[1] + 22 + 44 * (offset // 7)
            won, cell = dailies.get(day), (x, y, x + 48, y + 39)
            self.plate(cell, theme.gold if won else theme.felt, 8)
            if won is False:
                self.plate(cell, theme.label, 8, outline=3)
            self.write(str(day.day), 24, theme.bar if won else theme.faint, x + 24, y + 20, 0.5)

    def records(self, box: Box, records: Sequence[tuple[str, str]]) -> None:
        for row, (name, figure) in enumerate(records):
            y = box[1] + 18 + 50 * row
            self.write(name, 29, self.theme.faint, box[0], y, 0, 250)
            self.write(figure, 31, self.theme.label, box[2], y, 1, 164)
