"""Gets, attaches and forgets the PDFs of papers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from readlist.library.papers import lookup
from readlist.library.pdfs import folder
from readlist.library.steps import name_step, step
from readlist.model.entry import Entry
from readlist.model.errors import CancelledError, ReadlistError
from readlist.model.progress import Progress, no_progress
from readlist.readers.pdf.file_field import pdf_paths
from readlist.readers.pdf.signature import is_pdf
from readlist.store import queries
from readlist.store.connection import Database


class Got(NamedTuple):
    paths: list[Path]
    failures: list[str]


def obtain(pdfs: Path, entry: Entry, progress: Progress) -> str:
    """Return the `file` for a paper that lacks one here: a linked PDF, or else a download."""
    linked = (Path(path) for path in pdf_paths(entry.work.extra))
    if found := next((one for one in linked if one.is_absolute() and is_pdf(one)), None):
        return str(found)
    if entry.is_guessed:
        raise ReadlistError("Its title is a guess, so its link may be another paper's; confirm it.")
    from readlist.sources.pdfs import download
    from readlist.sources.web import Web

    with Web(progress) as web:
        return folder.add(pdfs, entry.key, partial(download, web, entry.work))


def record(database: Database, paper_id: int, file: str) -> None:
    """Note a PDF that was obtained. That is no decision, so it stays out of the undo history."""
    with step(database) as writer:
        writer.kind = "background"
        writer.save_papers(
            [replace(one, file=file) for one in queries.entries(database, [paper_id])]
        )


def get(database: Database, ids: Sequence[int], progress: Progress = no_progress) -> Got:
    got = Got([], [])
    after_change, database.after_change = database.after_change, lambda: None
    version = lookup.version(database)
    try:
        for done, entry in enumerate(lookup.all_of(database, ids)):

            def report(*stage: object, done: int = done) -> None:
                progress("Getting PDFs", done, len(ids))

            try:
                if not (path := database.locate(entry.file)):
                    file = obtain(database.pdf_folder, entry, report if len(ids) > 1 else progress)
                    record(database, entry.id, file)
                    path = database.pdf_folder / file
                got.paths.append(path)
            except CancelledError:
                raise
            except ReadlistError as error:
                got.failures.append(f"{entry.key}: {error}")
    finally:
        database.after_change = after_change
        if lookup.version(database) != version:
            after_change()
    return got


def open_pdf(database: Database, paper_id: int, progress: Progress = no_progress) -> Path:
    """Get a paper's PDF if need be, and start the viewer."""
    paths, failures = get(database, [paper_id], progress)
    if failures:
        raise ReadlistError(failures[0])
    show(paths[0])
    return paths[0]


def attach(database: Database, paper_id: int, source: Path) -> Path:
    if not is_pdf(source):
        raise ReadlistError(
            f"{source}: {'this is not a PDF' if source.exists() else 'there is no such file'}."
        )
    with step(database) as writer:
        (entry,) = lookup.all_of(database, [paper_id])
        file = folder.copy(database.pdf_folder, entry.key, source)
        name_step(writer, "attach a PDF to {}", [entry])
        writer.save_papers([replace(entry, file=file)])
    return database.pdf_folder / file


def detach(database: Database, paper_id: int) -> Path:
    """Forget a paper's PDF, and return where the file remains."""
    with step(database) as writer:
        (entry,) = lookup.all_of(database, [paper_id])
        if not entry.file:
            raise ReadlistError(f"{entry.key} has no PDF.")
        name_step(writer, "detach the PDF of {}", [entry])
        writer.save_papers([replace(entry, file=None)])
    return database.pdf_folder / entry.file


def missing_and_unowned(database: Database) -> tuple[list[str], list[str]]:
    """Name the papers' files that are not here, and the folder's files that no paper has."""
    files = queries.files(database)
    missing = [f"{key} ({file})" for key, file in files.items() if not database.locate(file)]
    owned = {database.pdf_folder / file for file in files.values()}
    return missing, sorted(
        one.name for one in database.pdf_folder.glob("*.pdf") if one not in owned
    )


def show(path: Path) -> None:
    """Open a file in the viewer, if it really is a PDF."""
    from readlist.desktop import paths, settings, viewer

    if path.suffix.lower() != ".pdf" or not is_pdf(path):
        raise ReadlistError(f"{path}: this is not a PDF, so it was not opened.")
    viewer.open_pdf(path, settings.load(paths.settings_path()).pdf_viewer)
