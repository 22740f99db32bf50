"""A month of dailies as a picture. Each kind of day has a shape or a shade of its own, and not only a colour."""

from collections.abc import Sequence
from datetime import date
from enum import IntEnum, auto
from typing import NamedTuple

from bot.days import day_number
from bot.render.layout import Box
from bot.render.masks import crown, rounded, stamp
from bot.render.painter import Painter
from bot.render.theme import Colour, Theme
from bot.text.messages import msg_as

_LEFT, _TOP, _ACROSS, _DOWN, _GAP = 19, 116, 126, 120, 8
_KEY_LINE, _KEY_COLUMN = 56, 296


class DayResult(IntEnum):
    """How a player did on a daily, from worst to best."""

    TO_COME = auto()
    OPEN = auto()  # today's deal, not played yet
    MISSED = auto()
    TRIED = auto()
    WON = auto()
    PAR = auto()


RESULT_NAMES = {
    DayResult.PAR: msg_as("a day in the calendar", "par or better"),
    DayResult.WON: msg_as("a day in the calendar", "won"),
    DayResult.TRIED: msg_as("a day in the calendar", "not won"),
    DayResult.MISSED: msg_as("a day in the calendar", "missed"),
    DayResult.OPEN: msg_as("a day in the calendar", "today"),
}
LATER = msg_as("a day in the calendar", "played later")


class Day(NamedTuple):
    day: date
    result: DayResult
    later: bool = False  # The result is from a game played after the day had closed.


class Calendar(NamedTuple):
    month: str
    game: str
    days: Sequence[Day]  # every day of the month


def calendar_png(calendar: Calendar, theme: Theme, locale: str) -> bytes:
    blanks = calendar.days[0].day.weekday()
    bottom = _TOP + _DOWN * -(-(blanks + len(calendar.days)) // 7)
    painter = _CalendarPainter(bottom + 2 * _KEY_LINE + 20, theme, locale)
    painter.bar(calendar.month, calendar.game)
    for column, initial in enumerate(painter.weekday_initials()):
        painter.write(initial, 30, theme.label, _LEFT + _ACROSS * (column + 0.5) - _GAP / 2, _TOP - 26, 0.5)
    for place, day in enumerate(calendar.days, blanks):
        painter.day(day, _LEFT + _ACROSS * (place % 7), _TOP + _DOWN * (place // 7))
    painter.key(bottom + 14)
    return painter.png()


class _CalendarPainter(Painter):
    def day(self, day: Day, x: int, y: int) -> None:
        box = (x, y, x + _ACROSS - _GAP, y + _DOWN - _GAP)
        ink, middle = self._tile(box, day.result), (box[0] + box[2]) / 2
        self.write(str(day.day.day), 46, ink, middle, y + 48, 0.5)
        if day.result is not DayResult.TO_COME:
            self.write(f"#{day_number(day.day)}", 27, ink, middle, y + 89, 0.5, _ACROSS - 28)
        if day.result is DayResult.PAR:
            stamp(self.image, crown(32), ink, (x + 24, y + 17))
        if day.later:
            self._dot(box[2] - 18, y + 18, ink)

    def key(self, top: int) -> None:
        for place, (result, name) in enumerate([*RESULT_NAMES.items(), (None, LATER)]):
            x, y = _LEFT + _KEY_COLUMN * (place % 3), top + _KEY_LINE * (place // 3)
            if result is None:
                self._dot(x + 23, y + 20, self.theme.label)
            else:
                ink = self._tile((x, y, x + 46, y + 40), result)
                if result is DayResult.PAR:
                    stamp(self.image, crown(32), ink, (x + 23, y + 20))
            self.write(name, 31, self.theme.label, x + 58, y + 20, 0, _KEY_COLUMN - 70)

    def _tile(self, box: Box, result: DayResult) -> Colour:
        """Draws a day's ground, and returns the ink to write on it."""
        theme = self.theme
        ground, ink = {
            DayResult.PAR: (theme.gold, theme.black),
            DayResult.WON: (theme.paper, theme.black),
            DayResult.TRIED: (theme.tray, theme.label),
            DayResult.MISSED: (theme.tray, theme.faint),
            DayResult.OPEN: (theme.hint, theme.bar),
            DayResult.TO_COME: (theme.felt, theme.faint),
        }[result]
        self.plate(box, ground, 12)
        if result is DayResult.TRIED:
            self.plate(box, theme.label, 12, outline=5)
        return ink

    def _dot(self, x: float, y: float, ink: Colour) -> None:
        stamp(self.image, rounded(18, 18, 9), ink, (x, y))
