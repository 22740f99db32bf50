"""The core's classes: compiled if the install had a C compiler, and otherwise the same source as plain Python."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bot.search.core import COMPILED_NAME

COMPILED = find_spec(COMPILED_NAME) is not None
NOT_COMPILED = (
    "The searches are not compiled, so the coach is slower and weaker, and the solver decides fewer games. To mend "
    "that, install a C compiler (gcc and python3-dev on Debian, the C++ Build Tools on Windows, xcode-select --install "
    "on macOS). Then repeat the pip command that installed Canfield, with --force-reinstall --no-cache-dir. If you use "
    "make, delete .venv instead."
)
_SLOWER = 50

if TYPE_CHECKING or not COMPILED:
    from bot.search.core import exports as core

    sys.setrecursionlimit(max(sys.getrecursionlimit(), 5_000))  # some searches recurse once for each step of a line
else:
    core = import_module(COMPILED_NAME)

__all__ = ["COMPILED", "NOT_COMPILED", "affordable", "core"]


def affordable(work: int) -> int:
    """That much work, or a small share of it if the core is not compiled, so that nobody waits much longer."""
    return work if COMPILED else max(1, work // _SLOWER)
