"""What /check and /review found, as it is kept with the game.

Searches are cut off by the clock, so two could stop at different points. A check's proof is therefore kept, and stands
for later checks and for the review as long as the moves that led to it do.
"""

import json
import zlib
from typing import Any, NamedTuple

from bot.coach.decision import Aim, Decision
from bot.coach.review.analysis import Turning
from bot.coach.review.weighing import Mistake, Weighing
from bot.engine.history import History, read_line, write_line
from bot.engine.moves import Move

_FORMAT = 1  # a review saved in any other is made again


class Review(NamedTuple):
    weighings: list[Weighing]
    turning: Turning
    line: tuple[Move, ...]  # a win from the last position proven winnable, if the game was not won


def write_proof(history: History, turning: Turning) -> str:
    return _write(turning=turning, moves=_digest(history, turning))


def read_proof(saved: str, history: History) -> Turning | None:
    found = _read(saved)
    if "moves" not in found:
        return None
    turning = Turning(*found["turning"])
    return turning if found["moves"] == _digest(history, turning) else None


def write_review(review: Review) -> str:
    return _write(weighings=review.weighings, turning=review.turning, line=write_line(review.line))


def read_review(saved: str) -> Review | None:
    found = _read(saved)
    if "weighings" not in found:
        return None
    weighings = [_weighing(*each) for each in found["weighings"]]
    return Review(weighings, Turning(*found["turning"]), tuple(read_line(found["line"])))


def _weighing(start: int, end: int, opening: float, best: float, kept: float, mistake: list[Any] | None) -> Weighing:
    if not mistake:
        return Weighing(start, end, opening, best, kept)
    position, moves, before, after, (aim, steps, chance) = mistake
    better = Decision(Aim[aim], tuple(map(tuple, steps)), chance)
    return Weighing(start, end, opening, best, kept, Mistake(position, moves, before, after, better))


def _digest(history: History, turning: Turning) -> int:
    return zlib.crc32(write_line(history.moves()[: turning.first_lost]).encode())


def _write(**found: object) -> str:
    return json.dumps({"format": _FORMAT, **found}, separators=(",", ":"), default=lambda aim: aim.name)


def _read(saved: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(saved or "{}")
    return found if found.get("format") == _FORMAT else {}
