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


class IllegalMove(Refusal):
    """A move that the rules forbid on this table."""


class Ambiguous(Refusal):
    """A command with several meanings. `readings` holds an exact command for each."""

    SPELLED_OUT = 8

    def __init__(self, question: Message, readings: Iterable[str]) -> None:
        self.question, self.readings = question, tuple(readings)
        listed = any_of(f"`{reading}`" for reading in self.readings[: self.SPELLED_OUT])
        others = len(self.readings) - self.SPELLED_OUT
        advice = msg("Type {commands}.", commands=listed)
        if others > 0:
            advice = msg("Type {commands} (or {number} more like them).", commands=listed, number=others)
        super().__init__(joined([question, advice]))

    def __reduce__(self) -> tuple[type["Ambiguous"], tuple[Message, tuple[str, ...]]]:
        return Ambiguous, (self.question, self.readings)
