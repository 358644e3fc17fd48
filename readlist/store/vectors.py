"""Keeps embeddings in a file beside the library, under a digest of the model and the text.

The file is derived. It is outside the undo history, the backups and the sync.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from readlist.desktop.paths import LibraryFiles
from readlist.model.errors import DamagedError, NotALibraryError, ReadlistError
from readlist.model.progress import batches
from readlist.store import state
from readlist.store.connection import AMONG, Database, as_json

_TABLES = (
    "vector (id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT UNIQUE, data BLOB)",
    "state (name TEXT PRIMARY KEY, value TEXT)",
)


def subjects(database: Database, ids: Sequence[int] | None = None) -> Iterator[tuple[int, str]]:
    """Yield the text that is embedded for each of some papers, or of all."""
    text = "coalesce(title || '. ', '') || coalesce(abstract, derived_headline, '')"
    for batch in batches(database.column("SELECT id FROM paper") if ids is None else ids):
        yield from database.rows(f"SELECT id, {text} FROM paper WHERE id {AMONG}", [as_json(batch)])


def subjects_version(database: Database) -> str:
    """Return a value that changes with the papers' texts, or if a backup is restored."""
    newest = database.rows("SELECT key, added FROM paper ORDER BY id DESC LIMIT 1")
    return f"{state.SUBJECT_CHANGES.get(database)} {newest}"


class DamagedVectorsError(ReadlistError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was damaged and is removed; “readlist index” makes it again.")


class VectorFile:
    def __init__(self, library: Path) -> None:
        self.path = LibraryFiles(library).vectors

    @contextmanager
    def _opened(self) -> Iterator[Database]:
        try:
            with closing(Database(self.path)) as file:
                for table in _TABLES:
                    file.rows(f"CREATE TABLE IF NOT EXISTS {table}")
                yield file
        except (DamagedError, NotALibraryError) as error:
            self.path.unlink(missing_ok=True)
            raise DamagedVectorsError(self.path) from error

    def newest(self) -> int:
        """Return a number that rises with each stored vector."""
        if not self.path.exists():
            return 0
        with self._opened() as file:
            return int(file.value("SELECT max(id) FROM vector") or 0)

    def after(self, position: int) -> Iterator[list[tuple[int, str, bytes]]]:
        """Yield, in batches, the vectors that were stored since `newest` returned a position."""
        sql = "SELECT id, digest, data FROM vector WHERE id > ? ORDER BY id LIMIT 4000"
        with self._opened() as file:
            while rows := file.rows(sql, [position]):
                position = rows[-1][0]
                yield rows

    def get(self, digests: Iterable[str]) -> dict[str, bytes]:
        with self._opened() as file:
            sql = f"SELECT digest, data FROM vector WHERE digest {AMONG}"
            return dict(file.rows(sql, [as_json(digests)]))

    def digests(self) -> set[str]:
        with self._opened() as file:
            return set(file.column("SELECT digest FROM vector"))

    def put(self, vectors: Mapping[str, bytes]) -> None:
        with self._opened() as file, file.transaction():
            sql = "INSERT OR IGNORE INTO vector (digest, data) VALUES (?, ?)"
            file.connection.executemany(sql, vectors.items())

    def remove(self, digests: Iterable[str]) -> None:
        with self._opened() as file, file.transaction():
            file.rows(f"DELETE FROM vector WHERE digest {AMONG}", [as_json(digests)])

    def is_complete_at(self, version: str) -> bool:
        with self._opened() as file:
            return state.VECTORS_COMPLETE_AT.get(file) == version

    def mark_complete_at(self, version: str) -> None:
        with self._opened() as file, file.transaction():
            state.VECTORS_COMPLETE_AT.put(file, version)
