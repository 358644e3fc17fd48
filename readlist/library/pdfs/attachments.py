"""Gets, attaches and forgets the PDFs of papers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from readlist.library.papers import lookup
from readlist.library.pdfs import folder
from readlist.library.steps import name_step, step
from readlist.model.entry import Entry
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, no_progress
from readlist.readers.pdf.file_field import pdf_paths
from readlist.readers.pdf.signature import is_pdf
from readlist.store import queries
from readlist.store.connection import Database

if TYPE_CHECKING:
    from readlist.sources.web import Web


class Got(NamedTuple):
    paths: list[Path]
    failures: list[str]


def get(database: Database, ids: Sequence[int], progress: Progress = no_progress) -> Got:
    """Return the papers' PDFs, after getting those that are not on this disk."""
    got = Got([], [])

    def report(stage: str, done: int, total: int) -> None:
        if len(ids) > 1:
            stage, done, total = "Getting PDFs", len(got.paths) + len(got.failures), len(ids)
        progress(stage, done, total)

    @cache
    def web() -> "Web":
        """Open one client for all papers, so that it remembers a host that throttles."""
        from readlist.sources.web import Web

        return stack.enter_context(Web(report))

    with _hook_once(database), ExitStack() as stack:
        for entry in lookup.all_of(database, ids):
            try:
                got.paths.append(database.locate(entry.file) or _obtain(database, entry, web))
            except ReadlistError as error:
                got.failures.append(f"{entry.key}: {error}")
    return got


@contextmanager
def _hook_once(database: Database) -> Iterator[None]:
    after_change, database.after_change = database.after_change, lambda: None
    version = lookup.version(database)
    try:
        yield
    finally:
        database.after_change = after_change
        if lookup.version(database) != version:
            after_change()


def _obtain(database: Database, entry: Entry, web: "Callable[[], Web]") -> Path:
    """Give a paper the PDF that its record links, or else a download."""
    from readlist.sources.pdfs import download

    linked = (path for path in pdf_paths(entry.work.extra) if Path(path).is_absolute())
    if not (file := next((path for path in linked if is_pdf(Path(path))), None)):
        if entry.is_guessed:
            raise ReadlistError(
                "Its title is a guess, so its link may be another paper's; confirm it."
            )
        file = folder.add(database.pdf_folder, entry.key, partial(download, web(), entry.work))
    with step(database) as writer:
        # Getting a PDF is no decision, so it stays out of the undo history.
        writer.kind = "background"
        current = queries.entries(database, [entry.id])
        writer.save_papers([replace(paper, file=file) for paper in current])
    return database.pdf_folder / file


def open_pdf(database: Database, paper_id: int, progress: Progress = no_progress) -> Path:
    """Get a paper's PDF if need be, and start the viewer."""
    from readlist.desktop import paths, settings, viewer

    got = get(database, [paper_id], progress)
    if got.failures:
        raise ReadlistError(got.failures[0])
    (path,) = got.paths
    if path.suffix.lower() != ".pdf" or not is_pdf(path):
        raise ReadlistError(f"{path}: this is not a PDF, so it was not opened.")
    viewer.open_pdf(path, settings.load(paths.settings_path()).pdf_viewer)
    return path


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
        path.name for path in database.pdf_folder.glob("*.pdf") if path not in owned
    )
