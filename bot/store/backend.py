"""What the store needs from each kind of database."""

from abc import ABC, abstractmethod
from typing import Any

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.errors import StoreUnavailable


class Backend(ABC):
    readers: AsyncEngine
    writers: AsyncEngine
    begin_reading: str
    patient = False  # whether statements may take any time
    damage: str | None = None  # set by `explain` once corruption has been met

    @property
    @abstractmethod
    def begin_writing(self) -> str: ...

    @abstractmethod
    def explain(self, error: BaseException) -> StoreUnavailable:
        """The driver's error as the host should read it."""

    @abstractmethod
    def is_read_only(self, error: BaseException) -> bool:
        """A connection that opened read-only stays so, whatever becomes of the database."""


def pooled_engine(url: URL | str, connections: int, busy_seconds: float, **options: Any) -> AsyncEngine:
    """The store writes its own BEGIN and COMMIT, so that a lone statement costs neither."""
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        hide_parameters=True,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=busy_seconds,
        pool_use_lifo=True,
        **options,
    )
