"""The shortest ways to a near goal, and dead ends. No kind of step is skipped, so "there is no way" is a proof."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.search.habits import routine_player
from bot.search.native import core
from bot.search.position import Position
from bot.search.steps import Step, Steps

_LONGEST_WAY = 250  # in steps
_SMALL_ROOM = 400  # most questions need no more positions, and a small table is much quicker to set up

Aim = Callable[[Position, int, int], "core.Explorer"]  # takes the room for positions, and the most steps in a way


class TooLong(Exception):
    """The search ran out of room, and proved nothing."""


def turning_up(position: Position, room: int, longest: int) -> "core.Explorer":
    return core.Explorer(core.Board(position, longest), room, longest, False)


def making_routine(position: Position, room: int, longest: int) -> "core.Explorer":
    return core.RoutineExplorer(core.Board(position, longest), room, longest, routine_player(position))


def winning(position: Position, room: int, longest: int) -> "core.Explorer":
    return core.WinExplorer(core.Board(position, longest), room, longest, False)


def making_progress(position: Position, room: int, longest: int) -> "core.Explorer":
    """Turning up a card, or playing from the talon."""
    return core.ProgressExplorer(core.Board(position, longest), room, longest)


def clearing(position: Position, room: int, longest: int) -> "core.Explorer":
    return core.ClearingExplorer(core.Board(position, longest), room, longest, False)


def sending_home(card: int) -> Aim:
    return lambda position, room, longest: core.HomeExplorer(core.Board(position, longest), room, longest, card)


@dataclass(frozen=True, slots=True)
class Ways:
    """`Ways(turning_up, 5_000).shortest(position, 4)` turns up a card in four steps at most, or is None."""

    aim: Aim
    room: int  # how many positions each question may enter

    def within(self, position: Position, most: int) -> Steps | None:
        """A way of at most so many steps, or None if there is none. Raises TooLong."""
        for room in sorted({min(_SMALL_ROOM, self.room), self.room}):
            explorer = self.aim(position, room, max(most, 1))
            if most and (ways := explorer.ways(1)):
                return ways[0]
            if not most or explorer.tried_every_short_line():
                return None
        raise TooLong

    def shortest(self, position: Position, most: int) -> Steps | None:
        """A crowded search can overlook a shorter way, so a second search rules that out. Raises TooLong."""
        way = self.within(position, most)
        return way and (self.shortest(position, len(way) - 1) or way)

    def first_steps(self, position: Position, length: int) -> list[Step]:
        """The steps that begin a way of this length, where no way is shorter. Raises TooLong."""
        if length == 1:
            steps = len(position.steps())
            return [way[0] for way in self.aim(position, steps + 2, 1).ways(steps)]
        return [step for step in position.steps() if self.within(position.after(step), length - 1)]

    def every_way(self, position: Position, length: int) -> Iterator[Steps]:
        """Where no way is shorter. Raises TooLong."""
        for step in self.first_steps(position, length):
            rests = self.every_way(position.after(step), length - 1) if length > 1 else [()]
            yield from ((step, *rest) for rest in rests)

    def to_every_end(self, position: Position) -> list[Steps]:
        """A way to each position in which the goal has just been met. Raises TooLong."""
        explorer = self.aim(position, self.room, _LONGEST_WAY)
        ways = explorer.ways(self.room)
        if not explorer.tried_everything():
            raise TooLong
        return ways

    def is_dead_end(self, position: Position) -> bool:
        """Whether it is proved that no way of any length meets the goal."""
        return self._exhausted(position) is not None

    def cards_stuck(self, position: Position) -> set[int]:
        """In a dead end, the cards that no line sends home. Elsewhere, none."""
        if (explorer := self._exhausted(position)) is None:
            return set()
        out = b"".join((*position.tableau, *position.face_down, position.reserve, position.talon))
        return set(out) - explorer.cards_sent_home()

    def _exhausted(self, position: Position) -> "core.Explorer | None":
        explorer = self.aim(position, self.room, _LONGEST_WAY)
        return explorer if not explorer.ways(1) and explorer.tried_everything() else None
