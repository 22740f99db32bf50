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
    no_time_limit = False  # true during a migration or a copy
    damage: str | None = None  # set by `explain` once corruption has been met

    @property
    @abstractmethod
    def begin_writing(self) -> str: ...

    @abstractmethod
    def explain(self, error: BaseException) -> StoreUnavailable:
        """Turns the driver's error into one whose message tells the host what is wrong."""

    @abstractmethod
    def is_read_only(self, error: BaseException) -> bool:
        """Whether the connection is read-only. It would stay so after the database recovered, so it is closed."""


def pooled_engine(url: URL | str, connections: int, busy_seconds: float, **options: Any) -> AsyncEngine:
    """An engine in autocommit mode. `Database` sends BEGIN and COMMIT itself, so a single statement needs neither."""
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
