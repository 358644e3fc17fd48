"""Versions of rows, as the journal holds them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from operator import itemgetter
from typing import Any

from sqlalchemy import Table, bindparam
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel, delete, insert, update

from readlist.store.connection import AMONG, Database, as_json
from readlist.store.tables import Row

Columns = dict[str, Any]
Parameters = tuple[Any, ...]
Versions = Mapping[int, Columns | None]
"""Maps an id to the columns that its row should have, or to None if it should not exist."""


def table_of(model: type[Row]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


def current_rows(database: Database, model: type[Row], ids: Iterable[int]) -> dict[int, Columns]:
    table = table_of(model)
    names = [column.name for column in table.columns if column.name != "id"]
    sql = f"SELECT id, {', '.join(names)} FROM {table.name} WHERE id {AMONG}"
    rows = database.rows(sql, [as_json(ids)])
    return {row[0]: dict(zip(names, row[1:], strict=True)) for row in rows}


class Swap:
    """Works out the writes that give some rows of one table other versions."""

    def __init__(self, database: Database, model: type[Row], versions: Versions) -> None:
        self._table, self.current = table_of(model), current_rows(database, model, versions)
        self.wanted: dict[int, Columns | None] = {}
        self.previous: dict[int, Columns | None] = {}
        """The version that swaps each changed row back."""
        for row_id, row in versions.items():
            before = self.current.get(row_id)
            if row is not None and before is not None:
                row = {name: value for name, value in row.items() if value != before[name]}
                before = {name: before[name] for name in row}
            if row != {}:
                self.wanted[row_id], self.previous[row_id] = row, before

    def statements(self) -> list[tuple[str, dict[int, Parameters]]]:
        """Return each statement with its parameters for each row. One takes one shape of row."""
        removed: dict[int, Parameters] = {}
        added: dict[tuple[str, ...], list[int]] = defaultdict(list)
        changed: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for row_id, row in self.wanted.items():
            if row is None:
                removed[row_id] = (row_id,)
            else:
                (changed if row_id in self.current else added)[tuple(row)].append(row_id)
        found = [(_compiled(self._table, delete, ())[0], removed)] if removed else []
        for verb, shapes in ((update, changed), (insert, added)):
            for columns, ids in shapes.items():
                sql, values = _compiled(self._table, verb, columns)
                found.append(
                    (sql, {row: values({**(self.wanted[row] or {}), "id": row}) for row in ids})
                )
        return found


@cache
def _compiled(
    table: Table, verb: Callable[[Table], Any], columns: tuple[str, ...]
) -> tuple[str, Callable[[Columns], Parameters]]:
    """Return SQL, and what takes its parameters from a row.

    The driver then runs it directly, since SQLAlchemy's binding doubles the time of a large write.
    """
    statement = (
        verb(table) if verb is insert else verb(table).where(table.c.id == bindparam("this"))
    )
    compiled = statement.compile(
        dialect=sqlite.dialect(), column_keys=[*columns, "id"] if verb is insert else columns
    )
    return str(compiled), itemgetter(
        *("id" if name == "this" else name for name in compiled.positiontup or ())
    )
