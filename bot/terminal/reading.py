"""Reads text as an editor or a shell saved it."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO, cast


def lines_of(stream: BinaryIO, errors: str = "replace") -> Iterator[str]:
    """Lines as they arrive: UTF-8, or the UTF-16 that PowerShell writes. A bad byte spoils only its own line."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, stream))
    for line in io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors):
        yield line.removesuffix("\n").removeprefix("\ufeff")
