"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all. It fails if a target is missed."""

import asyncio
import importlib
import inspect
import os
import platform
import sys

from benchmarks import common

NAMES = (
    "picture",
    "presses",
    "latency",
    "load",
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
    "grades",
    "strict_share",
)


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in names or NAMES:
        module = importlib.import_module(f"benchmarks.{name}")
        print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
        if inspect.iscoroutine(running := module.run()):
            asyncio.run(running)
    if common.missed:
        sys.exit(f"\nMissed: {'; '.join(common.missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
