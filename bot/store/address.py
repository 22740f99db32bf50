"""Reads DATABASE_URL."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store.errors import UnusableDatabase

_FORMS = "Use a file's path, sqlite:///path/to/file.db, or postgresql://user:password@host/name."


def read_address(text: str) -> URL:
    """Accepts a path, or a URL with or without a driver's name. Errors never repeat it: it may hold a password."""
    try:
        url = make_url(text) if "://" in text or "@" in text.partition("/")[0] else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise UnusableDatabase(f"The database address can't be read. {_FORMS}") from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise UnusableDatabase(f"A database in memory would lose every game. {_FORMS}")
        return URL.create("sqlite+aiosqlite", database=str(Path(str(url.database)).expanduser().resolve()))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise UnusableDatabase(f"Only SQLite and PostgreSQL are supported. {_FORMS}")
    if "@" in (url.host or ""):
        raise UnusableDatabase("The database password holds an @. Write it as %40 in the address.")
    if not find_spec("asyncpg"):
        raise UnusableDatabase("PostgreSQL needs its driver. In the project's folder, run: pip install '.[postgres]'")
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)


def sqlite_path(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """The address as it may be logged."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))
