"""What is kept with a game for its review: the help that was given, a check's proof, and then the review itself.

The solver is cut off by the clock, so two searches could stop at different points. A check's proof is therefore kept,
and stands for later checks and for the review as long as the moves that led to it do.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import starmap
from typing import Any, NamedTuple

from bot.coach.refuting import Cause, Evidence, Harm, Refutation
from bot.engine.cards import CARD_BY_CODE, read_cards, write_cards
from bot.engine.history import History, read_line, write_line
from bot.engine.moves import Move
from bot.engine.position import read_position, write_position
from bot.engine.table import Table
from bot.review.points import Curve, Point, PointKind, Review, TurningPoint
from bot.review.replay import AsPlayed, Replay, moves_in_common

_FORMAT = 5  # A review that was saved in any other format is made again.
_MOST_ADVICE, _MOST_MEMOS, _MOST_LOGS = 1000, 100, 3


class Advised(NamedTuple):
    played: int  # how many moves came before it
    table: int  # a checksum of the table that it was given for
    line: str
    memo: str = ""  # the coach's, if this was one of its latest plans


class Notes(NamedTuple):
    advice: tuple[Advised, ...] = ()
    logs: tuple[str, ...] = ()  # the game as it stood at each help, unless a later log starts with the same moves
    proof: tuple[TurningPoint, int] | None = None  # with a checksum of the moves that it is about
    review: Review | None = None
    lost: tuple[int, int] | None = None  # how many moves stood when help last called the game lost, and their checksum

    def with_help(self, history: History, line: Sequence[Move] = (), memo: str = "") -> "Notes":
        """`line` is what the player was told to play, if anything."""
        log, advice = "".join(f"{each}, " for each in history.lines), self.advice
        logs = [each for each in self.logs if not log.startswith(each)]
        logs += [] if any(each.startswith(log) for each in logs) else [log]
        if line and not (advice and read_line(advice[-1].line)[history.move_count - advice[-1].played :] == list(line)):
            advice += (Advised(history.move_count, _checksum(history.table), write_line(line), memo),)
        advice = (*(each._replace(memo="") for each in advice[:-_MOST_MEMOS]), *advice[-_MOST_MEMOS:])
        return self._replace(advice=advice[-_MOST_ADVICE:], logs=tuple(logs[-_MOST_LOGS:]))

    def memo_after(self, played: int) -> str:
        """The memo of the last plan that the coach had given by then. The table may have left that plan since."""
        return next((each.memo for each in reversed(self.advice) if each.memo and each.played <= played), "")

    def with_proof(self, history: History, turning: TurningPoint) -> "Notes":
        return self._replace(proof=(turning, _checksum_of_moves(history.moves()[: turning.first_lost])))

    def proof_about(self, moves: Sequence[Move]) -> TurningPoint | None:
        if not self.proof:
            return None
        turning, checksum = self.proof
        return turning if checksum == _checksum_of_moves(moves[: turning.first_lost]) else None

    def with_loss(self, history: History) -> "Notes":
        return self._replace(lost=(history.move_count, _checksum_of_moves(history.moves())))

    def was_called_lost(self, history: History) -> bool:
        """Whether the player has been told that the game is lost, and has not gone back since."""
        return self.lost is not None and self.lost[1] == _checksum_of_moves(history.moves()[: self.lost[0]])

    def advised_in(self, replay: Replay) -> tuple[range, ...]:
        """The moves, counted from 0, that were made as advised."""
        runs: list[range] = []
        for start, table, line, _ in sorted(self.advice):
            if start < len(replay) and table == _checksum(replay[start]):
                advised = read_line(line)
                end = start + moves_in_common(advised, replay.moves[start : start + len(advised)])
                if runs and start <= runs[-1].stop:
                    start, end = runs[-1].start, max(end, runs.pop().stop)
                runs += [range(start, end)] if end > start else []
        return tuple(runs)


def write_notes(notes: Notes) -> str:
    saved: dict[str, object] = {"advice": notes.advice, "logs": notes.logs}
    if notes.proof:
        saved["turning"], saved["moves"] = notes.proof
    if notes.lost:
        saved["lost"] = notes.lost
    if notes.review:
        saved["review"] = _written_review(notes.review)
    return json.dumps(saved, separators=(",", ":"))


def read_notes(text: str) -> Notes:
    saved = json.loads(text or "{}")
    return Notes(
        tuple(Advised(*each) for each in saved.get("advice", ())),
        tuple(saved.get("logs", ())),
        (TurningPoint(*saved["turning"]), saved["moves"]) if "moves" in saved else None,
        _review(saved["review"]) if saved.get("review", {}).get("format") == _FORMAT else None,
        tuple(saved["lost"]) if "lost" in saved else None,
    )


def _checksum(table: Table) -> int:
    return zlib.crc32(write_position(table).encode())


def _checksum_of_moves(moves: Sequence[Move]) -> int:
    return zlib.crc32(write_line(moves).encode())


def _written_review(review: Review) -> dict[str, object]:
    return {
        "format": _FORMAT,
        "accuracy": review.accuracy,
        "points": list(map(_written_point, review.points)),
        "chances": review.chances,
        "taken_back": review.taken_back,
        "advised": [(moves.start, moves.stop) for moves in review.advised],
        "turning": review.turning,
        "win": write_line(review.win),
        "detour_curve": review.detour_curve,
        "last_count": review.last_count,
    }


def _review(saved: dict[str, Any]) -> Review:
    return Review(
        saved["accuracy"],
        tuple(map(_point, saved["points"])),
        _curve(saved["chances"]),
        tuple(map(_curve, saved["taken_back"])),
        tuple(range(*each) for each in saved["advised"]),
        saved["turning"] and TurningPoint(*saved["turning"]),
        tuple(read_line(saved["win"])),
        _curve(saved["detour_curve"]),
        saved["last_count"],
    )


def _curve(saved: list[list[Any]]) -> Curve:
    return tuple((played, chance) for played, chance in saved)


def _written_point(point: Point) -> dict[str, object]:
    why = point.why and point.why._asdict() | {
        "cause": point.why.cause and (point.why.cause.harm, point.why.cause.card.code),
        "cards": write_cards(point.why.cards),
    }
    lines = {"played": write_line(point.played), "better": write_line(point.better)}
    made = {"as_played": _written_as_played(point.as_played), "repeats": list(map(_written_as_played, point.repeats))}
    return point._asdict() | lines | made | {"table": write_position(point.table), "why": why}


def _written_as_played(played: AsPlayed) -> tuple[int, int, list[str], bool]:
    return played.count_before, played.count_after, list(map(write_line, played.steps)), played.drew_first


def _point(saved: dict[str, Any]) -> Point:
    if why := saved["why"]:
        cause = why["cause"] and Cause(Harm(why["cause"][0]), CARD_BY_CODE[why["cause"][1]])
        why = Refutation(
            **why | {"evidence": Evidence(why["evidence"]), "cause": cause, "cards": read_cards(why["cards"])}
        )
    fields: dict[str, Any] = {name: tuple(read_line(saved[name])) for name in ("played", "better")}
    fields |= {"kind": PointKind(saved["kind"]), "table": read_position(saved["table"]), "why": why}
    fields |= {"as_played": _as_played(*saved["as_played"]), "repeats": tuple(starmap(_as_played, saved["repeats"]))}
    return Point(**saved | fields)


def _as_played(count_before: int, count_after: int, steps: list[str], drew_first: bool) -> AsPlayed:
    return AsPlayed(count_before, count_after, tuple(tuple(read_line(step)) for step in steps), drew_first)
