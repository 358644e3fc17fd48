"""Where the user left the app."""

from contextlib import suppress
from typing import Any

from readlist.model.errors import CancelledError, ReadlistError
from readlist.store import state
from readlist.store.database import Database


def load(database: Database) -> dict[str, Any]:
    place = state.get(database, "place")
    return place if isinstance(place, dict) else {}


def save(database: Database, place: dict[str, Any]) -> None:
    """Not worth a wait or an error: if the library is busy or read-only, it is let go."""

    def give_up() -> None:
        raise CancelledError

    on_wait, database.on_wait = database.on_wait, give_up
    try:
        with suppress(ReadlistError), database.transaction():
            state.put(database, "place", place)
    finally:
        database.on_wait = on_wait
