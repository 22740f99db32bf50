"""`canfield solve`: reads deals as JSON lines, and writes a verdict for each."""

import json
import sys
import time
from collections import Counter
from typing import Any, BinaryIO

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from bot.cli.lines import lines_of
from bot.engine.errors import Refusal, Unreadable
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.notation.deals import read_deal
from bot.notation.spelling import tidy
from bot.search.native import COMPILED, NOT_COMPILED
from bot.search.solver import solve_short

_SHAPE = 'Each line should look like {"variant": "canfield", "deck": "AS TD 9H ..."}.'


def solve_all(source: BinaryIO, seconds: float) -> bool:
    """Answers each line that isn't blank. Returns whether every line could be read."""
    counts: Counter[str] = Counter()
    console = Console(stderr=True)
    columns = (SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
    # Rich may rewrap what passes through it, so results do that only when they go to the same terminal.
    display = Progress(*columns, console=console, redirect_stdout=sys.stdout.isatty(), disable=not console.is_terminal)
    with display:
        task = display.add_task("Solving")
        for number, line in enumerate(lines_of(source), 1):
            if line.strip():
                answer = _answer(number, line, seconds)
                print(json.dumps(answer), flush=True)
                counts[answer.get("verdict", "unreadable")] += 1
                display.update(task, description=", ".join(f"{count} {name}" for name, count in counts.items()))
    if counts["unknown"] and not COMPILED:
        print(NOT_COMPILED, file=sys.stderr)
    return "unreadable" not in counts


def _answer(number: int, line: str, seconds: float) -> dict[str, Any]:
    try:
        table = _read_table(line)
    except Refusal as refusal:
        print(error := f"line {number}: {refusal}", file=sys.stderr)
        return {"error": error}
    began = time.process_time()
    solution = solve_short(table, seconds)
    cpu_ms = round(1000 * (time.process_time() - began))
    return {"verdict": solution.verdict, "line": list(map(str, solution.line)), "cpu_ms": cpu_ms}


def _read_table(line: str) -> Table:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise Unreadable(f"That isn't JSON ({error.msg}, at column {error.colno}). {_SHAPE}") from None
    except (ValueError, RecursionError):
        raise Unreadable(f"That isn't JSON. {_SHAPE}") from None
    if not isinstance(record, dict) or not isinstance(record.get("deck"), str | list):
        raise Unreadable(f'It has no "deck". {_SHAPE}')
    variant = VARIANTS.get(tidy(str(record.get("variant"))))
    if not variant:
        raise Unreadable(f'"variant" must be one of: {", ".join(VARIANTS)}.')
    deck = record["deck"]
    deal = read_deal(deck if isinstance(deck, str) else " ".join(map(str, deck)), variant)
    return Table.deal(variant, deal.deck)
