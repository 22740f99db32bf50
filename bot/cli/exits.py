"""Ending with one clear message, and a code that tells a service manager whether to try again."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from bot.store.errors import StoreUnavailable, UnusableDatabase

FAILED = 1
BAD_USAGE = 2
TRY_AGAIN = 75  # EX_TEMPFAIL
NEEDS_FIXING = 78  # EX_CONFIG


def fail(message: object, code: int) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(code)


def database_advice(error: StoreUnavailable) -> str:
    return (
        f"The database can't be used: {error}. Check DATABASE_URL, that its server is up or its file and folder are "
        "writable, and that the disk has room."
    )


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except UnusableDatabase as error:
        fail(error, NEEDS_FIXING)
    except StoreUnavailable as error:
        fail(database_advice(error), TRY_AGAIN)
