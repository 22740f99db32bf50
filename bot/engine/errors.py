"""The ways a command is turned down. Each carries a message for the player."""

from collections.abc import Iterable

from bot.engine.cards import Card, Cards
from bot.text.messages import Message, any_of, joined, msg, values_in, verbatim


class Refusal(Exception):
    """A command that was not carried out, and changed nothing. `str` gives the reason in English."""

    @property
    def message(self) -> Message:
        reason = self.args[0] if self.args else ""
        return reason if isinstance(reason, Message) else verbatim(reason)

    @property
    def cards(self) -> Cards:
        """The cards that the reason names."""
        return tuple(value for value in values_in(self.message) if isinstance(value, Card))


class Unreadable(Refusal):
    """Text that is not a command, a card or a deal."""


class NearMiss(Unreadable):
    """Text that is nearly a command. `guess` mends the step at fault, and `line` is the whole text with that step."""

    def __init__(self, message: Message, guess: str, line: str = "") -> None:
        super().__init__(message, guess, line)
        self.guess, self.line = guess, line or guess

    def __str__(self) -> str:
        return str(self.message)


class IllegalMove(Refusal):
    """A move that the rules forbid on this table."""


class Ambiguous(Refusal):
    """A step with several meanings. `readings` holds an exact command for each.

    `before` and `after` are the steps of its line that are still to be played, as text.
    """

    SPELLED_OUT = 8
    _LONGEST_ADVICE = 400

    def __init__(self, question: Message, readings: Iterable[str], before: str = "", after: str = "") -> None:
        self.question, self.readings, self.before, self.after = question, tuple(readings), before, after
        whole_lines = [self.line_with(reading) for reading in self.readings[: self.SPELLED_OUT]]
        listed = any_of(f"`/move {line}`" for line in whole_lines)
        others = len(self.readings) - self.SPELLED_OUT
        if sum(map(len, whole_lines)) > self._LONGEST_ADVICE:
            steps = any_of(f"“{reading}”" for reading in self.readings[: self.SPELLED_OUT])
            advice = msg("Choose {steps} for that step, and the rest of the line can follow.", steps=steps)
        elif others > 0:
            advice = msg("Type {commands} (or {number} more like them).", commands=listed, number=others)
        else:
            advice = msg("Type {commands}.", commands=listed)
        super().__init__(joined([question, advice]))

    def line_with(self, step: str) -> str:
        return self.before + step + self.after

    def __reduce__(self) -> tuple[type["Ambiguous"], tuple[Message, tuple[str, ...], str, str]]:
        return Ambiguous, (self.question, self.readings, self.before, self.after)
