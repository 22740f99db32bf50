"""What is particular to SQLite: its connections, its file, and what its errors mean."""

import sqlite3
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.backend import Backend, pooled_engine
from bot.store.errors import StoreLocked, StoreNeedsFixing, StoreUnavailable
from bot.store.files import match_side_files, side_files, unwritable

READERS = 3
_FOR_WRITING = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"


class SqliteFile(Backend):
    begin_writing, begin_reading = "BEGIN IMMEDIATE", "BEGIN"

    def __init__(self, path: Path, busy_seconds: float) -> None:
        self._path, self._log, self._busy_seconds = path, side_files(path)[0], busy_seconds
        self._inodes: dict[Path, int | None] = {}
        self._open: set[object] = set()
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

    def before_writing(self) -> None:
        """SQLite reports no error when it commits to a file that has been deleted, and all of that would be lost."""
        self._check(self._path, "Put it back, or stop the bot and run `canfield db restore`")
        if self._open:
            self._check(self._log, "Put it back, or restart the bot")
        else:
            self._inodes.pop(self._log, None)  # the last connection to close removes the log

    def _check(self, path: Path, advice: str) -> None:
        try:
            inode = path.stat().st_ino
        except OSError:
            inode = None
        if self._inodes.get(path) not in (None, inode):
            raise StoreNeedsFixing(f"{path} was deleted or replaced while in use. {advice}")
        self._inodes[path] = inode

    def _engine(self, connections: int, pragmas: str) -> AsyncEngine:
        url = URL.create("sqlite+aiosqlite", database=str(self._path))
        engine = pooled_engine(url, connections, self._busy_seconds, connect_args={"timeout": self._busy_seconds})

        async def set_up(connection: aiosqlite.Connection) -> None:
            # Damaged text must spoil one game, not every query that reads it.
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            await connection.executescript(pragmas)

        @event.listens_for(engine.sync_engine, "do_connect")
        def opening(*_: object) -> None:
            self.before_writing()  # opening creates any file that is missing
            match_side_files(self._path)

        @event.listens_for(engine.sync_engine, "connect")
        def opened(connection: Any, _: object) -> None:
            connection.run_async(set_up)
            self._open.add(connection)

        event.listen(engine.sync_engine, "close", lambda connection, _: self._open.discard(connection))
        return engine


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
