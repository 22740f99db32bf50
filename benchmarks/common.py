"""What the benchmarks share: seeded deals, every core, and one way of reporting."""

import json
import os
import tempfile
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import bot
from bot.engine.deals import Deal, shuffle
from bot.engine.table import Table

missed = []


def seeded_table(variant, seed):
    return Table.deal(variant, shuffle(f"bench-{seed}", variant.decks))


def seeded_deals(variant, name):
    return (Deal(variant, shuffle(f"bench-{name}-{number}", variant.decks)) for number in count())


def on_every_core(function, inputs):
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, inputs, chunksize=2))


def saved_results(function, inputs):
    """`function` of each input, on every core. Each result is saved at once, so that a later run can use it."""
    package, checksum = Path(bot.__file__).parent, 0
    for path in sorted(path for part in ("coach", "review", "search") for path in (package / part).rglob("*.*")):
        checksum = zlib.crc32(path.read_bytes(), checksum) if path.suffix in (".py", ".json") else checksum
    folder = Path(tempfile.gettempdir(), "canfield-benchmarks", f"{checksum:08x}", function.__name__)
    folder.mkdir(parents=True, exist_ok=True)
    return on_every_core(partial(saved_result, folder, function), inputs)


def saved_result(folder, function, given):
    path = folder / f"{zlib.crc32(json.dumps(given).encode()):08x}.json"
    if not path.exists():
        path.with_suffix(".new").write_text(json.dumps(function(given)))
        path.with_suffix(".new").replace(path)
    return json.loads(path.read_text())


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def megabytes(pid, measure="VmRSS"):
    """A process's memory, on Linux. VmHWM is its peak."""
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{measure}:")[2].split()[0]) // 1024


def report(measure, value, at_most=None, at_least=None, detail=""):
    """Prints one figure, and whether it reaches its target if it has one."""
    target = ""
    if at_most is not None or at_least is not None:
        met = value <= at_most if at_most is not None else value >= at_least
        wanted = f"at most {at_most}" if at_most is not None else f"at least {at_least}"
        target = f"{wanted}: {'met' if met else 'MISSED'}"
        if not met:
            missed.append(measure)
    shown = f"{value:.2f}" if isinstance(value, float) else str(value)
    print(f"  {measure:<62}{shown:>8}  {target:<22}{detail}".rstrip(), flush=True)
