"""Versions of rows, as the journal holds them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Table, UpdateBase, bindparam
from sqlmodel import SQLModel, delete, insert, update

from readlist.store.connection import AMONG, Database, as_json
from readlist.store.tables import Row

Columns = dict[str, Any]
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

    def statements(self) -> list[tuple[UpdateBase, dict[int, Columns]]]:
        """Return each statement with its parameters for each row. One takes one shape of row."""
        removed: dict[int, Columns] = {}
        added: dict[tuple[str, ...], dict[int, Columns]] = defaultdict(dict)
        changed: dict[tuple[str, ...], dict[int, Columns]] = defaultdict(dict)
        for row_id, row in self.wanted.items():
            if row is None:
                removed[row_id] = {"row_id": row_id}
            elif row_id in self.current:
                changed[tuple(row)][row_id] = {**row, "row_id": row_id}
            else:
                added[tuple(row)][row_id] = {**row, "id": row_id}
        table, this_row = self._table, self._table.c.id == bindparam("row_id")
        return [
            *([(delete(table).where(this_row), removed)] if removed else []),
            *((update(table).where(this_row), rows) for rows in changed.values()),
            *((insert(table), rows) for rows in added.values()),
        ]
