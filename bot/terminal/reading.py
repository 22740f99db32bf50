"""Reads text as an editor or a shell saved it."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO, cast


def lines_of(stream: BinaryIO, errors: str = "replace") -> Iterator[str]:
    """Lines as they arrive: UTF-8, or UTF-16 if marked so, as by PowerShell. A bad byte spoils only its own line."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, stream))
    marked = buffered.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for line in io.TextIOWrapper(buffered, "utf-16" if marked else "utf-8", errors):
        yield line.removesuffix("\n").removeprefix("\ufeff")
