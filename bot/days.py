"""Time as the game counts it: milliseconds since 1970, and UTC days."""

import time
from collections.abc import Set
from datetime import date, timedelta

from bot.text.placeholders import Moment

DAY_MS = 86_400_000
HOUR_MS = DAY_MS // 24
_EPOCH = date(1970, 1, 1)
_FIRST_DAILY = date(2026, 1, 1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def day_of(moment: int) -> date:
    return _EPOCH + timedelta(days=moment // DAY_MS)


def start_of(day: date) -> int:
    return (day - _EPOCH).days * DAY_MS


def day_number(day: date) -> int:
    return (day - _FIRST_DAILY).days + 1


def numbered_day(number: int) -> date:
    return _FIRST_DAILY + timedelta(days=number - 1)


def time_and_wait(moment: int) -> Moment:
    return Moment(moment, "time and wait")


def run_ending(days: Set[date], last: date) -> int:
    """How many days in a row are in `days`, counting back from `last`."""
    length = 0
    while last - timedelta(days=length) in days:
        length += 1
    return length


def daily_streak(days_won: Set[date], today: date) -> int:
    """The days won in a row. A streak lasts until a whole day has passed without a win, so today can still be open."""
    return run_ending(days_won, today) or run_ending(days_won, today - timedelta(days=1))


def best_daily_streak(days_won: Set[date]) -> int:
    return max((run_ending(days_won, day) for day in days_won if day + timedelta(days=1) not in days_won), default=0)
