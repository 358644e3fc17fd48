"""Checks a path that is about to be written."""

from pathlib import Path

from readlist.desktop.paths import LibraryFiles
from readlist.exporters.registry import Format
from readlist.library.export.live import records
from readlist.model.errors import ReadlistError
from readlist.store.connection import Database


class FileInTheWayError(ReadlistError):
    """The work would replace a file, and can be done again with `force`."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: the file exists; use --force to replace it.")


def would_overwrite(database: Database, path: Path) -> bool:
    """Tell whether the file exists. Refuse the library's own files."""
    try:
        if LibraryFiles(database.path).includes(path):
            raise ReadlistError(f"{path}: this is part of the library itself; choose another file.")
        return path.is_file()
    except (OSError, ValueError, RuntimeError) as error:
        raise ReadlistError(f"{path}: this cannot be a file's name.") from error


def check_target(
    database: Database, path: Path, format: Format, *, live: bool, force: bool
) -> None:
    """Refuse an export that could replace something that is not ours."""
    exists = would_overwrite(database, path)
    if live and path.exists() and not (exists or format.is_folder):
        raise ReadlistError(f"{path}: a live export needs an ordinary file.")
    is_shared = live and (format.name == "bibtex" or records.find(database.path, path))
    if exists and not (force or is_shared or format.is_folder):
        raise FileInTheWayError(path)
