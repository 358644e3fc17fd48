"""Remembers the view and the paper at which the user left the app."""

from typing import Any

from readlist.store import state
from readlist.store.connection import Database


def load(database: Database) -> dict[str, Any]:
    return state.LAST_VIEW.get(database)


def save(database: Database, view: dict[str, Any]) -> None:
    database.try_write(lambda: state.LAST_VIEW.put(database, view))
