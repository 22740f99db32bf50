"""Whether a deal may be shown."""

from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto


class Secrecy(Enum):
    OPEN = auto()
    IN_PLAY = auto()  # its owner is still playing these cards
    EMBARGOED = auto()  # other people may still be dealt them


def secrecy_of(sealed_until: int | None, now: int, *, in_play: bool) -> Secrecy:
    if sealed_until is not None and now < sealed_until:
        return Secrecy.EMBARGOED
    return Secrecy.IN_PLAY if in_play else Secrecy.OPEN


def public_from(day: date) -> int:
    """When that day's deal stops being secret, and so stops scoring."""
    return int(datetime.combine(day + timedelta(days=1), time(), UTC).timestamp()) * 1000
