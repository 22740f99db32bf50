"""Statements on the path of every press. On SQLite, SQLAlchemy compiles them once, and then stands aside."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Select, Update, exc
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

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

    async def run(self, connection: AsyncConnection, values: Values) -> tuple[int, list[dict[str, Any]]]:
        """How many rows it changed, and the rows that it read."""
        sql, constants = self._compile(tuple(values))
        assert connection.sync_connection
        driver: Any = connection.sync_connection.connection.driver_connection
        try:
            cursor, rows = await driver.in_one_trip(lambda raw: raw.execute(sql, {**constants, **values}))
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error
        return cursor.rowcount, list(map(self._read, rows))

    def _compile(self, names: tuple[str, ...]) -> _Compiled:
        """An UPDATE sets the columns that it is given values for."""
        if names not in self._compiled:
            compiled = self.statement.compile(dialect=_DIALECT, column_keys=list(names))
            self._compiled[names] = _Compiled(compiled.string, compiled.params)
        return self._compiled[names]

    def _read(self, row: Iterable[Any]) -> dict[str, Any]:
        columns = zip(self._readers.items(), row, strict=True)
        return {name: read(value) if read else value for (name, read), value in columns}
