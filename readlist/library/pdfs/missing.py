"""Names the files that are missing, and finds them in a folder that has moved."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

from readlist.library.pdfs.linking import is_same, with_only
from readlist.library.steps import step
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, no_progress
from readlist.readers.pdf.signature import is_pdf
from readlist.store import queries
from readlist.store.connection import Database
from readlist.text.display import counted


class Located(NamedTuple):
    found: dict[str, str]
    """The new path of each file that was missing."""
    missing: list[str]


def locate(database: Database, under: Path, progress: Progress = no_progress) -> Located:
    """Link each missing file to the one under a folder whose path ends most like its own."""
    if not under.is_dir():
        raise ReadlistError(f"{under}: there is no such folder.")
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    for parent, _, names in os.walk(os.path.abspath(under)):  # noqa: PTH100
        progress("Looking", len(by_name), 0)
        for name in (name for name in names if name.lower().endswith(".pdf")):
            by_name[_ends(name)[0]].append(str(Path(parent, name)))
    located = Located({}, [])
    with step(database) as writer:
        lost = _missing(database)
        for file in dict.fromkeys(file for files in lost.values() for file in files):
            if found := _closest(file, by_name[_ends(file)[0]]):
                located.found[file] = found
            else:
                located.missing.append(file)
        writer.label = f"locate {counted(len(located.found), 'PDF')}"
        writer.save_papers(
            [
                with_only(entry, [located.found.get(file, file) for file in entry.files])
                for entry in queries.entries(database, list(lost))
                if not located.found.keys().isdisjoint(entry.files)
            ]
        )
    return located


def _ends(path: str) -> list[str]:
    """Return the parts of a path from its end, as any system would compare them."""
    return re.split(r"[\\/]", unicodedata.normalize("NFC", path).casefold())[::-1]


def _closest(file: str, candidates: Sequence[str]) -> str | None:
    """Return nothing if several different files fit equally well, as “Full Text.pdf” may."""
    ends = _ends(file)
    shared = {path: len(list(takewhile(bool, map(eq, ends, _ends(path))))) for path in candidates}
    most = max(shared.values(), default=0)
    best = sorted(path for path in shared if shared[path] == most)
    is_clear = best and all(is_same(Path(best[0]), Path(other)) for other in best[1:])
    return best[0] if is_clear and is_pdf(Path(best[0])) else None


def _missing(database: Database) -> dict[int, list[str]]:
    files = queries.files(database)
    lost = {paper: [file for file in files[paper] if not database.locate(file)] for paper in files}
    return {paper: files for paper, files in lost.items() if files}


def missing_and_unowned(database: Database) -> tuple[list[str], list[str]]:
    """Name the papers' files that are not here, and the folder's files that no paper has."""
    lost = _missing(database)
    keys = queries.keys(database, list(lost))
    missing = [
        f"{key} ({', '.join(files)})" for key, files in zip(keys, lost.values(), strict=True)
    ]
    files = queries.files(database).values()
    owned = {database.pdf_folder / file for held in files for file in held}
    unowned = (path.name for path in database.pdf_folder.glob("*.pdf") if path not in owned)
    return missing, sorted(unowned)
