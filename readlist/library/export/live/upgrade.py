"""Converts the records of live exports that libraries of revision 0002 have, once."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from readlist.library.export.digests import digest
from readlist.library.export.live import records
from readlist.library.export.live.following import followed_query
from readlist.library.export.live.records import LiveExport
from readlist.library.export.meanings import fingerprints
from readlist.library.export.shared_bibliography import text_of
from readlist.library.papers import lookup
from readlist.model.errors import ReadlistError
from readlist.readers.bibtex.blocks import split_blocks
from readlist.store.connection import Database


def upgrade(database: Database, file: Path) -> None:
    """Bind the export to its papers and lists, before any change can move their names."""
    with suppress(OSError, ReadlistError):
        try:
            record = _converted(database, json.loads(file.read_bytes()))
        except (ValueError, TypeError, KeyError):
            # Under the new suffix, it is reported as damaged.
            file.rename(file.with_suffix(".export"))
            return
        records.save(database.path, record)
        file.unlink()


def _converted(database: Database, old: dict[str, Any]) -> LiveExport:
    kept = ("path", "format", "query", "filters", "cited", "abstracts", "notes", "manuscript")
    record = LiveExport(**{name: old[name] for name in (*kept, "digests")})
    record.library = str(database.path.resolve())
    # Only the app stores filters. There paths were off unless asked for, and elsewhere on.
    record.paths = old["paths"] if record.filters or not old["paths"] else None
    # The app turned notes on by itself for these formats.
    if record.format in ("markdown", "csv") and record.paths is not None:
        record.notes = record.notes and None
    keys = [unquote(name.removesuffix(".md")) for name in old["names"]]
    if record.format == "bibtex":
        with suppress(ReadlistError):
            blocks, ours = split_blocks(text_of(Path(record.path))), set(record.digests)
            keys = [block.key for block in blocks if block.key and digest(block.text) in ours]
    papers = lookup.known_keys(database, keys)
    known = fingerprints(database, papers.values())
    record.meanings = {key.lower(): known[paper] for key, paper in papers.items()}
    record.keys = keys
    followed_query(database, record)
    return record
