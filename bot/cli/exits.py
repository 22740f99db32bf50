"""Ending with one clear message, and a code that tells a service manager whether to try again."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from bot.store.errors import StoreUnavailable, UnusableDatabase

FAILED = 1
BAD_USAGE = 2
TRY_AGAIN = 75  # EX_TEMPFAIL
NEEDS_FIXING = 78  # EX_CONFIG

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EPIPE)


def fail(message: object, code: int) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(code)


def database_advice(error: StoreUnavailable | UnusableDatabase) -> str:
    if not isinstance(error, StoreUnavailable):
        return str(error)
    general = " Check DATABASE_URL, that its server is up or its file is unlocked, and that the disk has room."
    return f"The database can't be used: {error}.{'' if isinstance(error, UnusableDatabase) else general}"


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except (StoreUnavailable, UnusableDatabase) as error:
        fail(database_advice(error), NEEDS_FIXING if isinstance(error, UnusableDatabase) else TRY_AGAIN)


def stand_in_for_closed_streams() -> None:
    """Python sets a closed sys.stdout to None, and `print` then drops its text. With a stand-in, it raises an error."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


@contextmanager
def explaining_output_errors() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            print(end="", flush=True)  # flush here, where a failure can still be explained
    except OSError as error:
        if error.filename or error.errno not in _WRITE_ERRORS:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        fail(f"Can't write the output: {error.strerror}.", FAILED)
