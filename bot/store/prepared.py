"""Statements on the path of every press. On SQLite, SQLAlchemy compiles them once, and then stands aside."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

import aiosqlite
from sqlalchemy import Select, Update, exc
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

T = TypeVar("T")
Values = Mapping[str, Any]

_DIALECT = sqlite.dialect(paramstyle="named")


class _Compiled(NamedTuple):
    sql: str
    constants: Values


class Prepared:
    """Its values must be ones that SQLite takes as they are: text, numbers, booleans or None."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Update) -> None:
        self.statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}
        self._readers: dict[str, Callable[[Any], Any] | None] = {
            str(name): column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None)
            for name, column in statement.exported_columns.items()
        }

    async def first(self, connection: AsyncConnection, values: Values) -> Values | None:
        rows = await self._send((await _driver(connection)).execute_fetchall, values)
        return next(map(self._read, rows), None)

    async def write(self, connection: AsyncConnection, values: Values) -> int:
        """How many rows it changed."""
        return (await self._send((await _driver(connection)).execute, values)).rowcount

    async def _send(self, execute: Callable[[str, Values], Awaitable[T]], values: Values) -> T:
        """In one trip to the connection's thread. A cursor takes four, and each waits its turn."""
        sql, constants = self._compile(tuple(values))
        try:
            return await execute(sql, {**constants, **values})
        except sqlite3.IntegrityError as error:
            raise exc.IntegrityError(sql, None, error) from error
        except sqlite3.Error as error:
            raise exc.DBAPIError(sql, None, error) from error

    def _compile(self, names: tuple[str, ...]) -> _Compiled:
        """An UPDATE sets the columns that it is given values for."""
        if names not in self._compiled:
            compiled = self.statement.compile(dialect=_DIALECT, column_keys=list(names))
            self._compiled[names] = _Compiled(compiled.string, compiled.params)
        return self._compiled[names]

    def _read(self, row: Iterable[Any]) -> dict[str, Any]:
        columns = zip(self._readers.items(), row, strict=True)
        return {name: read(value) if read else value for (name, read), value in columns}


async def _driver(connection: AsyncConnection) -> aiosqlite.Connection:
    return cast(aiosqlite.Connection, (await connection.get_raw_connection()).driver_connection)
