"""A mapping that forgets, so that nothing kept per player or message can grow without bound."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    def __init__(self, seconds: float, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._seconds, self._most, self._clock = seconds, most, clock
        self._entries: OrderedDict[K, tuple[float, V]] = OrderedDict()

    def put(self, key: K, value: V) -> None:
        now = self._clock()
        self._entries[key] = (now + self._seconds, value)
        self._entries.move_to_end(key)
        while len(self._entries) > self._most or next(iter(self._entries.values()))[0] < now:
            self._entries.popitem(last=False)

    def get(self, key: K) -> V | None:
        return self._if_fresh(self._entries.get(key))

    def pop(self, key: K) -> V | None:
        return self._if_fresh(self._entries.pop(key, None))

    def _if_fresh(self, entry: tuple[float, V] | None) -> V | None:
        return entry[1] if entry and entry[0] >= self._clock() else None
