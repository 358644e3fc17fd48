"""Remembers a library's sync folder, and when it last synced."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from readlist.model.errors import ReadlistError, cause
from readlist.store import replica, state
from readlist.store.connection import Database

_LAST = "sync_last"


class LastSync(NamedTuple):
    at: float = 0
    version: int | None = None
    """The library's version, if everything in it had been sent."""
    fields: Sequence[str] = ()
    """The fields of a paper that the release knew."""


def folder_of(database: Database) -> Path | None:
    name = state.get(database, replica.FOLDER)
    return Path(name) if name else None


def choose_folder(database: Database, path: Path) -> None:
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise ReadlistError(f"{path}: cannot use it as the sync folder: {cause(error)}.") from error
    with database.transaction():
        if folder_of(database) is None:
            replica.note_all_changed(database)
        state.put(database, replica.FOLDER, str(path.resolve()))


def last_sync(database: Database) -> LastSync:
    return LastSync(*state.get(database, _LAST) or ())


def record_sync(database: Database, last: LastSync) -> None:
    database.try_write(lambda: state.put(database, _LAST, last))


def forget_version(database: Database) -> None:
    state.put(database, _LAST, last_sync(database)._replace(version=None))
