"""What is particular to SQLite: its connections, its file, and what its errors mean."""

import sqlite3
from pathlib import Path

import aiosqlite
from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.backend import Backend, pooled_engine
from bot.store.errors import StoreLocked, StoreNeedsFixing, StoreUnavailable
from bot.store.files import match_side_files, side_files, unwritable

VERSION = sqlite3.sqlite_version
READERS = 3
_FOR_WRITING = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"


class SqliteFile(Backend):
    begin_writing, begin_reading = "BEGIN IMMEDIATE", "BEGIN"

    def __init__(self, path: Path, busy_seconds: float) -> None:
        self._path, self._busy_seconds = path, busy_seconds
        self.readers = self._engine(READERS, "PRAGMA query_only = ON")
        # Before 3.51.3, SQLite can corrupt a database when two connections write and checkpoint at the same instant.
        self.writers = self._engine(1, _FOR_WRITING)

    def explain(self, error: BaseException) -> StoreUnavailable:
        code = _code(error)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self.damage = f"{self._path} is damaged ({error}). Put a backup in its place with `canfield db restore`"
            return StoreNeedsFixing(self.damage)
        files = ", ".join(map(str, unwritable(self._path.parent, self._path, *side_files(self._path))))
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) and files:
            return StoreNeedsFixing(f"this user can't write to {files}. Change the owner or mode")
        return (StoreLocked if code == sqlite3.SQLITE_BUSY else StoreUnavailable)(str(error) or type(error).__name__)

    def is_read_only(self, error: BaseException) -> bool:
        return _code(error) == sqlite3.SQLITE_READONLY

    def _engine(self, connections: int, pragmas: str) -> AsyncEngine:
        # With mode=rw, a file that has gone missing is an error. SQLite would otherwise create an empty database.
        url = URL.create("sqlite+aiosqlite", database=self._path.as_uri(), query={"mode": "rw", "uri": "true"})
        engine = pooled_engine(url, connections, self._busy_seconds, connect_args={"timeout": self._busy_seconds})

        async def set_up(connection: aiosqlite.Connection) -> None:
            # Damaged text must spoil one game, not every query that reads it.
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            await connection.executescript(pragmas)

        event.listen(engine.sync_engine, "do_connect", lambda *_: match_side_files(self._path))
        event.listen(engine.sync_engine, "connect", lambda connection, _: connection.run_async(set_up))
        return engine


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
