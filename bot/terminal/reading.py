"""Reads text however an editor or a shell saved it."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO, cast


def encoding_of(start: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    return json.detect_encoding(start)


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Lines as they arrive. A byte that isn't text spoils its own line, and no other."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, stream))
    for line in io.TextIOWrapper(buffered, encoding_of(buffered.peek(4)), errors="replace"):
        yield line.removesuffix("\n").removeprefix("\ufeff")
