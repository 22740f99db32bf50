"""A game's log of plain moves. Each command adds one line to it, and undo and redo step through whole lines."""

import itertools
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from bot.engine.cards import write_cards
from bot.engine.deals import Deal
from bot.engine.draws import play_runs, runs_of
from bot.engine.moves import DRAW, Move, read_move
from bot.engine.position import StartingPosition, read_trusted, write_position
from bot.engine.table import Table
from bot.engine.variants import Variant

Start = Deal | StartingPosition

# The table from this many lines ago is kept too, because every picture highlights what the last line changed.
PREVIOUS_LINES = 1
# A table is saved after about this many steps of the log, so that an undo never replays a long game from its deal.
CHECKPOINT_STEPS = 60

_DRAWS = re.compile(r"draw x([1-9][0-9]{0,4})")


def write_line(moves: Iterable[Move]) -> str:
    """Moves as the log holds them: `draw x2, move w f`."""
    return ", ".join(f"draw x{times}" if times > 1 else str(move) for move, times in runs_of(moves))


def read_line(line: str) -> list[Move]:
    return list(itertools.chain.from_iterable(itertools.starmap(itertools.repeat, _runs_in([line]))))


def _runs_in(lines: Iterable[str]) -> Iterator[tuple[Move, int]]:
    for line in lines:
        for step in filter(None, line.split(", ")):
            draws = _DRAWS.fullmatch(step)
            yield (DRAW, int(draws[1])) if draws else (read_move(step), 1)


class Checkpoint(NamedTuple):
    line_count: int
    move_count: int
    position: str  # the table as text, which is parsed only if an undo needs it


class SavedHistory(NamedTuple):
    log: str  # the lines that have been played and not undone
    undone: str  # the lines that redo would play, next first
    cache: str  # derived from the start and the log; rebuilt whenever it doesn't match them

    @property
    def card_moves(self) -> int:
        """Moves other than draws."""
        return self.log.count("move ")


@dataclass(frozen=True, slots=True)
class History:
    start: Start
    lines: tuple[str, ...]
    undone: tuple[str, ...]
    table: Table
    move_count: int
    previous_line: int
    previous: Table  # the table after that many lines
    checkpoints: tuple[Checkpoint, ...] = ()  # in order, through the played lines and then the undone lines

    @classmethod
    def begin(cls, start: Start) -> "History":
        table = start.table
        return cls(start, (), (), table, 0, 0, table)

    @property
    def variant(self) -> Variant:
        return self.table.variant

    @property
    def deal(self) -> Deal | None:
        """The deal that these cards came from. A game that started from a position may have none."""
        return self.start if isinstance(self.start, Deal) else self.start.deal

    def moves(self) -> list[Move]:
        return list(itertools.chain.from_iterable(map(read_line, self.lines)))

    def table_after(self, line_count: int) -> Table:
        if line_count >= len(self.lines):
            return self.table
        if line_count >= self.previous_line:
            return _played(self.previous, self.lines[self.previous_line : line_count])[0]
        return self._replayed(line_count)[0]

    def play(self, moves: Sequence[Move], reached: Table | None = None) -> "History":
        """Add one line. Raises IllegalMove. A caller that has played the moves already passes the table `reached`."""
        table, lines = reached or play_runs(self.table, runs_of(moves)), (*self.lines, write_line(moves))
        move_count, checkpoints = self.move_count + len(moves), self._checkpoints_within(len(self.lines))
        if sum(map(_steps_in, lines[checkpoints[-1].line_count if checkpoints else 0 :])) >= CHECKPOINT_STEPS:
            checkpoints += (Checkpoint(len(lines), move_count, write_position(table)),)
        return History(self.start, lines, (), table, move_count, len(self.lines), self.table, checkpoints)

    def undo(self, line_count: int = 1) -> "History":
        """Take back that many lines, or as many as there are."""
        return self._played_to(max(0, len(self.lines) - line_count))

    def redo(self, line_count: int = 1) -> "History":
        return self._played_to(len(self.lines) + min(line_count, len(self.undone)))

    def _played_to(self, line_count: int) -> "History":
        """The history in which that many lines are played, and the rest are undone."""
        every_line, previous_line = self.lines + self.undone, max(0, line_count - PREVIOUS_LINES)
        previous, move_count = self._replayed(previous_line)
        table, last_moves = _played(previous, every_line[previous_line:line_count])
        lines, undone = every_line[:line_count], every_line[line_count:]
        return History(
            self.start, lines, undone, table, move_count + last_moves, previous_line, previous, self.checkpoints
        )

    def _checkpoints_within(self, line_count: int) -> tuple[Checkpoint, ...]:
        return self.checkpoints[: bisect_right(self.checkpoints, line_count, key=attrgetter("line_count"))]

    def _replayed(self, line_count: int) -> tuple[Table, int]:
        """The table after that many lines, undone ones included, and the moves that they hold."""
        if checkpoints := self._checkpoints_within(line_count):
            first_line, move_count, position = checkpoints[-1]
            start = read_trusted(position)
        else:
            first_line, move_count, start = 0, 0, self.start.table
        table, moves = _played(start, (self.lines + self.undone)[first_line:line_count])
        return table, move_count + moves

    def save(self) -> SavedHistory:
        log, undone = "\n".join(self.lines), "\n".join(self.undone)
        tables = (write_position(self.previous), write_position(self.table))
        state = ";".join(map(str, itertools.chain((self.move_count, self.previous_line), tables, *self.checkpoints)))
        return SavedHistory(log, undone, f"{_checksum(self.start, log, undone, state)};{state}")

    @classmethod
    def load(cls, start: Start, saved: SavedHistory) -> "History":
        """Raises ValueError or a Refusal if the start and log don't make a game."""
        lines, undone = tuple(saved.log.splitlines()), tuple(saved.undone.splitlines())
        checksum, _, state = saved.cache.partition(";")
        if checksum == _checksum(start, saved.log, saved.undone, state):
            move_count, previous_line, before, now, *rest = state.split(";")
            previous, table = read_trusted(before), read_trusted(now)
            checkpoints = tuple(map(Checkpoint, map(int, rest[::3]), map(int, rest[1::3]), rest[2::3]))
            return cls(start, lines, undone, table, int(move_count), int(previous_line), previous, checkpoints)
        begun = cls.begin(start)
        checkpoints = tuple(_checkpoints_along(begun.table, lines + undone))
        return replace(begun, undone=lines + undone, checkpoints=checkpoints).redo(len(lines))


def _steps_in(line: str) -> int:
    return line.count(",") + 1


def _played(table: Table, lines: Iterable[str]) -> tuple[Table, int]:
    runs = list(_runs_in(lines))
    return play_runs(table, runs), sum(times for _, times in runs)


def _checkpoints_along(table: Table, lines: Iterable[str]) -> Iterator[Checkpoint]:
    """Plays every line, and so proves that they replay."""
    move_count = steps = 0
    for line_count, line in enumerate(lines, 1):
        table, moves = _played(table, [line])
        move_count, steps = move_count + moves, steps + _steps_in(line)
        if steps >= CHECKPOINT_STEPS:
            yield Checkpoint(line_count, move_count, write_position(table))
            steps = 0


def _checksum(start: Start, *texts: str) -> str:
    cards = write_cards(start.deck) if isinstance(start, Deal) else write_position(start.table)
    return f"{zlib.crc32('|'.join((start.variant.id, cards, *texts)).encode()):08x}"
