"""What is particular to SQLite: its connections, its file, and what its errors mean."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store.backend import Backend
from bot.store.errors import StoreNeedsFixing, StoreUnavailable
from bot.store.files import match_side_files, side_files, unwritable

_SET_UP = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"

_Execute = Callable[[sqlite3.Connection], sqlite3.Cursor]


class SqliteFile(Backend):
    dialect = "sqlite+aiosqlite"
    begin_writing, begin_reading = "BEGIN IMMEDIATE", "BEGIN"

    def __init__(self, path: Path, busy_seconds: float) -> None:
        self._path, self._busy_seconds = path, busy_seconds
        self._watch = _Watch(path)

    async def connect(self) -> aiosqlite.Connection:
        return await _Connection(self._open, self._watch)

    def explain(self, error: BaseException) -> StoreUnavailable:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self.damage = f"{self._path} is damaged ({error}). Put a backup in its place with `canfield db restore`"
            return StoreNeedsFixing(self.damage)
        files = ", ".join(map(str, unwritable(self._path.parent, self._path, *side_files(self._path))))
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) and files:
            return StoreNeedsFixing(f"this user can't write to {files}. Change the owner or mode")
        return StoreUnavailable(str(error) or type(error).__name__)

    def needs_reopening(self, error: BaseException) -> bool:
        """Connections to a read-only file stay read-only, whatever becomes of the file."""
        return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_READONLY

    def _open(self) -> sqlite3.Connection:
        self._watch.check()
        match_side_files(self._path)
        connection = sqlite3.connect(self._path, timeout=self._busy_seconds, check_same_thread=False)
        # Damaged text must spoil one game, not every query that reads it.
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        connection.executescript(_SET_UP)
        return connection


class _Watch:
    """SQLite goes on committing to a file that has been deleted, and all of that would be lost."""

    def __init__(self, database: Path) -> None:
        self._database, self._log = database, side_files(database)[0]
        self._inodes: dict[Path, int | None] = {}
        self._users: set[object] = set()

    def join(self, connection: object) -> None:
        self._users.add(connection)

    def leave(self, connection: object) -> None:
        self._users.discard(connection)
        if not self._users:
            self._inodes.pop(self._log, None)  # the last connection to close removes the log

    def check(self) -> None:
        self._check(self._database, "Put it back, or stop the bot and run `canfield db restore`")
        if self._users:
            self._check(self._log, "Restart the bot")

    def _check(self, path: Path, advice: str) -> None:
        try:
            inode = path.stat().st_ino
        except OSError:
            inode = None
        if self._inodes.get(path) not in (None, inode):
            raise StoreNeedsFixing(f"{path} was deleted or replaced while in use. {advice}")
        self._inodes[path] = inode


class _Connection(aiosqlite.Connection):
    def __init__(self, opener: Callable[[], sqlite3.Connection], watch: _Watch) -> None:
        super().__init__(opener, iter_chunk_size=1)
        self._thread.daemon = True  # as SQLAlchemy makes it, so that one left open can't hold up an exit
        self._watch = watch

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def close(self) -> None:
        self._watch.leave(self)
        await super().close()

    def stop(self) -> Any:
        self._watch.leave(self)
        return super().stop()

    async def in_one_trip(self, execute: _Execute) -> tuple[sqlite3.Cursor, list[Any]]:
        def run() -> tuple[sqlite3.Cursor, list[Any]]:
            self._watch.join(self)
            if not self._conn.in_transaction:  # one that has begun must be able to end
                self._watch.check()
            cursor = execute(self._conn)
            return cursor, cursor.fetchall()

        return await self._execute(run)  # type: ignore[no-any-return, no-untyped-call]


class _Cursor:
    """aiosqlite's own goes to the connection's thread four times for a query, and each trip waits its turn."""

    description = None

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, values: Any = ()) -> None:
        await self._run(lambda connection: connection.execute(sql, values))

    async def executemany(self, sql: str, values: Any) -> None:
        await self._run(lambda connection: connection.executemany(sql, values))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """Every row has been read, so nothing is held."""

    async def _run(self, execute: _Execute) -> None:
        done, self._rows = await self._connection.in_one_trip(execute)
        self.description, self.rowcount, self.lastrowid = done.description, done.rowcount, done.lastrowid
