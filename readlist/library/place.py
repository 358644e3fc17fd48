"""Where the user left the app."""

from typing import Any

from readlist.store import state
from readlist.store.database import Database


def load(database: Database) -> dict[str, Any]:
    place = state.get(database, "place")
    return place if isinstance(place, dict) else {}


def save(database: Database, place: dict[str, Any]) -> None:
    if place != load(database):
        with database.transaction():
            state.put(database, "place", place)
