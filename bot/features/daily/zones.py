"""Time zones, which only the daily post's hour has. The day itself is UTC's, and the same for everyone."""

import unicodedata
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.days import DAY_MS, HOUR_MS, start_of

_MOST_GUESSES = 3
# Someone who types EST means New York's clocks, in summer too. IST is left out, because three countries use it.
_ABBREVIATIONS = {
    "America/New_York": "EST EDT ET Eastern",
    "America/Chicago": "CST CDT CT Central",
    "America/Denver": "MST MDT MT Mountain",
    "America/Los_Angeles": "PST PDT PT Pacific",
    "America/Anchorage": "AKST AKDT",
    "America/Halifax": "AST ADT",
    "America/Sao_Paulo": "BRT",
    "Pacific/Honolulu": "HST",
    "Europe/London": "BST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Berlin": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK",
    "Africa/Johannesburg": "SAST",
    "Asia/Singapore": "SGT",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Sydney": "AEST AEDT",
    "Pacific/Auckland": "NZST NZDT",
    "UTC": "UTC GMT",
}


def hour_in(day: date, hour: int | None, zone: str) -> int:
    """When that zone's clocks first show the hour during that UTC day. Without an hour, when the day begins.

    As the clocks go back, it can slip from one day's last hour to the next but one's first. The day between then has
    its last hour, so that no daily goes without a post.
    """
    if hour is None:
        return start_of(day)
    nearby = (datetime.combine(day + timedelta(days=later), time(hour), ZoneInfo(zone)) for later in (-1, 0, 1))
    moments, opens = (int(each.timestamp()) * 1000 for each in nearby), start_of(day)
    return next((each for each in moments if opens <= each < opens + DAY_MS), opens + DAY_MS - HOUR_MS)


def clock_in(moment: int, zone: str) -> str:
    """What that zone's clocks show at that moment, such as 01:00."""
    return f"{datetime.fromtimestamp(moment // 1000, ZoneInfo(zone)):%H:%M}"


def zone_named(typed: str) -> str | None:
    """By its whole name, its city or its usual abbreviation, in any case.

    >>> [zone_named(each) for each in ("europe/berlin", "New York", "São Paulo", "utc", "Atlantis")]
    ['Europe/Berlin', 'America/New_York', 'America/Sao_Paulo', 'UTC', None]
    """
    return _zones().get(_plain(typed))


def zones_like(typed: str) -> list[str]:
    guesses = get_close_matches(_plain(typed), _zones(), _MOST_GUESSES, cutoff=0.75)
    return list(dict.fromkeys(_zones()[each] for each in guesses))


@cache
def _zones() -> dict[str, str]:
    # In the database's Etc/ zones, and in its own EST, the clocks never change, and GMT+2 means two hours behind.
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    cities = {_plain(name.rpartition("/")[2]): name for name in reversed(names)}
    short = {_plain(each): name for name, typed in _ABBREVIATIONS.items() for each in typed.split()}
    return cities | short | {_plain(name): name for name in names}


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).lower()
