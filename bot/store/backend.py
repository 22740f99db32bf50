"""What the store needs from each kind of database."""

from abc import ABC, abstractmethod
from typing import Any

from bot.store.errors import StoreUnavailable


class Backend(ABC):
    dialect: str
    begin_reading: str
    patient = False  # whether statements may take any time
    damage: str | None = None  # set by `explain` once corruption has been met

    @property
    @abstractmethod
    def begin_writing(self) -> str: ...

    @abstractmethod
    async def connect(self) -> Any:
        """A new connection of the driver's."""

    @abstractmethod
    def explain(self, error: BaseException) -> StoreUnavailable:
        """The driver's error as the host should read it."""

    def needs_reopening(self, error: BaseException) -> bool:
        """Whether every open connection would go on failing like this after the cause was mended."""
        return False

    def was_dropped(self, error: BaseException) -> bool:
        """Whether a lost connection was closed by the other side, so that a new one may well work."""
        return False
