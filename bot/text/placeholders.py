"""Parts of a message that each front end writes in its own way. `str` gives them as plain text."""

import time
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Moment:
    milliseconds: int  # since 1970
    style: Literal["time", "date and time", "time and wait"] = "time"

    def __str__(self) -> str:
        form = "%Y-%m-%d %H:%M" if self.style == "date and time" else "%H:%M"
        return time.strftime(form, time.localtime(self.milliseconds // 1000))


@dataclass(frozen=True, slots=True)
class Name:
    """`text` is the player's own, so it must never be read as markup. It is empty if it isn't known."""

    player: int
    text: str = ""

    def __str__(self) -> str:
        return self.text or f"Player {self.player}"


@dataclass(frozen=True, slots=True)
class Channel:
    id: int

    def __str__(self) -> str:
        return f"#{self.id}"


@dataclass(frozen=True, slots=True)
class Link:
    address: str

    def __str__(self) -> str:
        return self.address


Token = Moment | Name | Channel | Link
