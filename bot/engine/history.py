"""A game's log of plain moves, in the lines that undo and redo step through."""

import itertools
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine.deals import Deal
from bot.engine.moves import DRAW, Move, read_move
from bot.engine.snapshot import read_snapshot, write_snapshot
from bot.engine.table import Table

# A second table is kept this many lines back, so that undo replays a few lines instead of the game.
ANCHOR_LAG = 12


def write_line(moves: Iterable[Move]) -> str:
    """Moves as the log holds them: `draw x2, move w f`."""
    steps: list[str] = []
    for move, repeats in itertools.groupby(moves):
        times = len(list(repeats))
        steps += [f"draw x{times}"] if move == DRAW and times > 1 else [str(move)] * times
    return ", ".join(steps)


def read_line(line: str) -> list[Move]:
    moves: list[Move] = []
    for step in filter(None, line.split(", ")):
        moves += [DRAW] * int(step[6:10]) if step.startswith("draw x") else [read_move(step)]
    return moves


def _moves_of(lines: Iterable[str]) -> Iterator[Move]:
    return itertools.chain.from_iterable(map(read_line, lines))


class SavedHistory(NamedTuple):
    log: str  # the lines that stand
    undone: str  # the lines that redo would play, next first
    cache: str  # derived from the deck and the log; rebuilt whenever it doesn't match them

    @property
    def card_moves(self) -> int:
        """Moves other than draws."""
        return self.log.count("move ")


@dataclass(frozen=True, slots=True)
class History:
    deal: Deal
    lines: tuple[str, ...]
    undone: tuple[str, ...]
    table: Table
    move_count: int
    anchor_line: int
    anchor: Table

    @classmethod
    def begin(cls, deal: Deal) -> "History":
        table = Table.deal(deal.variant, deal.deck)
        return cls(deal, (), (), table, 0, 0, table)

    def moves(self) -> list[Move]:
        return list(_moves_of(self.lines))

    def table_after(self, line_count: int) -> Table:
        if line_count >= self.anchor_line:
            return self.anchor.play_all(_moves_of(self.lines[self.anchor_line : line_count]))
        return Table.deal(self.deal.variant, self.deal.deck).play_all(_moves_of(self.lines[:line_count]))

    def play(self, moves: Sequence[Move], reached: Table | None = None) -> "History":
        """Add one line. Raises IllegalMove. A caller that has played the moves already passes the table `reached`."""
        table, lines = reached or self.table.play_all(moves), (*self.lines, write_line(moves))
        return replace(self, lines=lines, undone=(), table=table, move_count=self.move_count + len(moves))._anchored()

    def undo(self, line_count: int = 1) -> "History":
        """Take back that many lines, or as many as there are."""
        kept = max(0, len(self.lines) - line_count)
        dropped = self.lines[kept:]
        move_count = self.move_count - len(list(_moves_of(dropped)))
        shorter = replace(
            self, lines=self.lines[:kept], undone=dropped + self.undone, move_count=move_count
        )._anchored()
        return replace(shorter, table=shorter.table_after(kept))

    def redo(self, line_count: int = 1) -> "History":
        restored = self.undone[:line_count]
        moves = list(_moves_of(restored))
        return replace(
            self,
            lines=self.lines + restored,
            undone=self.undone[line_count:],
            table=self.table.play_all(moves),
            move_count=self.move_count + len(moves),
        )._anchored()

    def _anchored(self) -> "History":
        if 0 <= len(self.lines) - self.anchor_line <= 2 * ANCHOR_LAG:
            return self
        anchor_line = max(0, len(self.lines) - ANCHOR_LAG)
        return replace(self, anchor_line=anchor_line, anchor=self.table_after(anchor_line))

    def save(self) -> SavedHistory:
        log, undone = "\n".join(self.lines), "\n".join(self.undone)
        state = f"{self.move_count};{self.anchor_line};{write_snapshot(self.anchor)};{write_snapshot(self.table)}"
        return SavedHistory(log, undone, f"{_checksum(self.deal, log, undone, state)};{state}")

    @classmethod
    def load(cls, deal: Deal, saved: SavedHistory) -> "History":
        """Raises ValueError or a Refusal if the deck and log don't make a game."""
        lines, undone = tuple(saved.log.splitlines()), tuple(saved.undone.splitlines())
        checksum, _, state = saved.cache.partition(";")
        if checksum == _checksum(deal, saved.log, saved.undone, state):
            move_count, anchor_line, *snapshots = state.split(";")
            anchor, table = (read_snapshot(deal.variant, snapshot) for snapshot in snapshots)
            return cls(deal, lines, undone, table, int(move_count), int(anchor_line), anchor)
        rebuilt = replace(cls.begin(deal), undone=lines + undone).redo(len(lines))
        rebuilt.redo(len(undone))  # proves that the undone lines replay too
        return rebuilt


def _checksum(deal: Deal, *texts: str) -> str:
    cards = bytes(card.rank * 4 + card.suit for card in deal.deck)
    return f"{zlib.crc32('|'.join((deal.variant.id, *texts)).encode(), zlib.crc32(cards)):08x}"
