"""Reads piped commands and files of deals."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from bot.cli.exits import BAD_USAGE, fail


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Lines of UTF-8, as they arrive. A bad byte spoils only its own line."""
    for number, line in enumerate(io.TextIOWrapper(stream, "utf-8", "replace"), 1):
        if "\0" in line:
            fail(f"Line {number} isn't UTF-8 text. Save the input again, with UTF-8 as its encoding.", BAD_USAGE)
        yield line.removesuffix("\n").removeprefix("\ufeff")  # files that were joined each bring their byte order mark
