"""The ways a command is turned down. Each message is written for the player."""

from collections.abc import Iterable


class Refusal(Exception):
    """A command that was not carried out, and changed nothing."""


class Unreadable(Refusal):
    """Text that is not a command, a card or a deal."""


class IllegalMove(Refusal):
    """A move that the rules forbid on this table."""


class Ambiguous(Refusal):
    """A command with several meanings. `readings` holds an exact command for each."""

    SPELLED_OUT = 8

    def __init__(self, question: str, readings: Iterable[str]) -> None:
        self.readings = tuple(readings)
        listed = " or ".join(f"`{reading}`" for reading in self.readings[: self.SPELLED_OUT])
        others = len(self.readings) - self.SPELLED_OUT
        super().__init__(f"{question} Type {listed}{f' (or {others} more like them)' if others > 0 else ''}.")
