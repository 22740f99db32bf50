"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all. It fails if a target is missed.

`NAME.PART`, such as `load.replays`, runs one function of a benchmark.
"""

import asyncio
import importlib
import inspect
import os
import platform
import sys
import time

from benchmarks import common

NAMES = (
    "picture",
    "presses",
    "latency",
    "touch",
    "load",
    "memory",
    "speed",
    "rush",
    "bystander",
    "limited",
    "kills",
    "records",
    "boards",
    "solver",
    "coach",
    "review",
    "par",
    "grades",
    "puzzles",
)


def main(names):
    if unknown := {name.partition(".")[0] for name in names} - set(NAMES):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in names or NAMES:
        file, _, part = name.partition(".")
        module, began = importlib.import_module(f"benchmarks.{file}"), time.monotonic()
        print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
        if inspect.iscoroutine(running := getattr(module, part or "run")()):
            asyncio.run(running)
        print(f"  ({time.monotonic() - began:.0f} s)")
    if common.missed:
        sys.exit(f"\nMissed: {'; '.join(common.missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
