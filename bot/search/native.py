"""The core's classes: compiled if the install had a C compiler, and otherwise the same source as plain Python."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

COMPILED = find_spec("bot.search.compiled") is not None
_SLOWER = 50

if TYPE_CHECKING or not COMPILED:
    from bot.search.core import exports as core
else:
    core = import_module("bot.search.compiled")

__all__ = ["COMPILED", "affordable", "core"]


def affordable(work: int) -> int:
    """That much work, or a small share of it if the core is not compiled, so that nobody waits much longer."""
    return work if COMPILED else max(1, work // _SLOWER)
