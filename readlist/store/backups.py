"""Copies of a library, made through SQLite: a plain copy of a live file can miss recent work."""

import sqlite3
from contextlib import closing
from pathlib import Path

from readlist.model.errors import ReadlistError, cause
from readlist.store.database import Database


def folder(library: Path) -> Path:
    return library.with_name(f"{library.name}.backups")


def copy(database: Database, target: Path) -> None:
    """`target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.{database.actor}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(partial)) as backup:
            database.connection.backup(backup)
            backup.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        raise ReadlistError(f"{target}: cannot write the backup: {reason}.") from error
    finally:
        if partial.is_file():
            partial.unlink()
