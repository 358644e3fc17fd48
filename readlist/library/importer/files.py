"""Parses files into drafts, before the library is opened or locked."""

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from readlist.desktop import zotero
from readlist.desktop.files import read_bytes, read_up_to
from readlist.library.pdfs.linking import linked_files
from readlist.model import venues
from readlist.model.citation_fields import TEX_MACROS, TEX_STRINGS
from readlist.model.entry import Status
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, no_progress, tracked
from readlist.model.work import Draft, Work
from readlist.readers import detection, limits
from readlist.readers.parsing import InputFile, Parsed
from readlist.readers.pdf.signature import is_pdf
from readlist.readers.schedule import add_events
from readlist.readers.tex_definitions import Definitions
from readlist.text.display import one_line

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportOptions:
    venue: str | None = None
    year: int | None = None
    tags: tuple[str, ...] = ()
    format: str | None = None
    mark: Status | None = None
    """The status for new papers that the file leaves undecided."""
    dry_run: bool = False
    strict: bool = False
    restore_deleted: bool = False
    in_background: bool = False
    """Whether the import leaves the user's undo and redo as they are."""


@dataclass(frozen=True, slots=True)
class ParsedFile:
    name: str
    digest: str
    format: str
    parsed: Parsed
    feed: str | None = None
    first_page: str = ""
    """The text on which a PDF's record is based."""
    is_supplement: bool = False
    asked_for: Literal["venue", "papers"] | None = None
    """What the user named, if this is a download."""
    remarks: tuple[str, ...] = ()
    """Where a download came from, and which sources failed."""


def read_files(
    names: Sequence[str], options: ImportOptions, progress: Progress = no_progress
) -> list[ParsedFile]:
    """Read files that share their @strings and macros, as the files of one bibliography do."""
    databases = {name: path for name in names if (path := _database_named(name))}
    moved = [file for path in databases.values() for file in _read_zotero(path, options, progress)]
    names = [path for name in names if name not in databases for path in _pdfs_in(name) or [name]]
    definitions = Definitions() if len(names) > 1 else None
    pdf_names = [name for name in names if _names_pdf(name, options)]
    pdfs = dict(zip(pdf_names, _read_pdfs(pdf_names, options, progress), strict=True))
    files = [
        pdfs.get(name) or _read_file(name, options, progress, definitions)
        for name in tracked(names, "Reading files", progress, 1)
    ]
    if (
        files
        and not moved
        and all(file.format == "pdf" and not file.parsed.drafts for file in files)
    ):
        raise ReadlistError("\n".join(f"{file.parsed.problems[0]}." for file in files))
    # An entry may have used a definition that only a later file gave.
    last = max((at for at, file in enumerate(files) if file.format == "bibtex"), default=0)
    return moved + [
        _read_file(name, options, progress, definitions)
        if definitions and at < last and name != STANDARD_INPUT and _lacks_definitions(file)
        else file
        for at, (name, file) in enumerate(zip(names, files, strict=True))
    ]


def _database_named(name: str) -> Path | None:
    """Return the database that a name stands for: the file itself, or Zotero's in that folder."""
    for path in (Path(name), Path(name, zotero.DATABASE)):
        with suppress(OSError, ValueError):
            if path.is_file():
                with path.open("rb") as file:
                    if path.name == zotero.DATABASE or file.read(15) == b"SQLite format 3":
                        return path
    return None


def _read_zotero(path: Path, options: ImportOptions, progress: Progress) -> list[ParsedFile]:
    from readlist.library.importer.zotero import read

    parsed, alone, report = read(path, progress)
    files = []
    pdfs = _read_pdfs([draft.files[0] for draft in alone], options, progress)
    for draft, file in zip(alone, pdfs, strict=True):
        if (found := file.parsed.drafts) and found[0].marks and draft.marks:
            found[0] = replace(found[0], marks=replace(draft.marks, origins=found[0].marks.origins))
            files.append(file)
        else:
            # Its collections and annotations still come, under its label.
            parsed.drafts.append(draft)
    _override(parsed, options)
    digest = hashlib.sha256(os.fsencode(path.absolute())).hexdigest()
    return [ParsedFile("Zotero", digest, "zotero", parsed, remarks=tuple(report)), *files]


def _lacks_definitions(file: ParsedFile) -> bool:
    extras = (draft.work.extra for draft in file.parsed.drafts)
    return any(TEX_MACROS in extra or TEX_STRINGS in extra for extra in extras)


def _read_file(
    name: str, options: ImportOptions, progress: Progress, definitions: Definitions | None
) -> ParsedFile:
    path = Path(name)
    if name == STANDARD_INPUT:
        name, data = "standard input", read_up_to(sys.stdin.buffer, limits.BYTES)
    else:
        data = read_bytes(path, limits.BYTES)
    file = read_data(name, data, options, progress, definitions)
    folders = [path.parent, *(path.parent / folder for folder in file.parsed.file_folders)]
    file.parsed.drafts = [_with_files(draft, folders) for draft in file.parsed.drafts]
    return file


def _pdfs_in(name: str) -> list[str]:
    found = Path(name).rglob("*.[pP][dD][fF]") if os.path.isdir(name) else ()  # noqa: PTH112
    # Hidden folders hold the trash, and a sync tool's old versions.
    shown = (path for path in found if "/." not in f"/{path.relative_to(name).as_posix()}")
    return sorted(str(path) for path in shown if path.is_file())


def _names_pdf(name: str, options: ImportOptions) -> bool:
    is_named_so = name.lower().endswith(".pdf") and not options.format
    return name != STANDARD_INPUT and (is_named_so or is_pdf(Path(name)))


def _read_pdfs(
    names: list[str], options: ImportOptions, progress: Progress
) -> Iterator[ParsedFile]:
    if not names:
        return
    from readlist.library.importer.pdf_files import read_pdfs

    for parsed, page, is_supplement in read_pdfs(list(map(Path, names)), progress):
        _override(parsed, options)
        digest = hashlib.sha256(page.encode()).hexdigest()
        name = one_line(Path(parsed.file).name)
        yield ParsedFile(name, digest, "pdf", parsed, first_page=page, is_supplement=is_supplement)


def _with_files(draft: Draft, folders: Sequence[Path]) -> Draft:
    """Link the PDFs that a record names, where they lie."""
    if draft.marks and draft.marks.travels:
        # Our own JSON may come from another machine, whose paths mean nothing here.
        paths = (os.path.abspath(folders[0] / file) for file in draft.marks.files)  # noqa: PTH100
        files = tuple(path for path in paths if is_pdf(Path(path)))
    else:
        files = tuple(linked_files(draft.work.extra, folders))
    return replace(draft, files=files) if files else draft


def read_data(
    name: str,
    data: bytes,
    options: ImportOptions,
    progress: Progress = no_progress,
    definitions: Definitions | None = None,
) -> ParsedFile:
    source = InputFile(one_line(name), data, progress, definitions=definitions)
    if len(data) > limits.BYTES:
        raise source.refusal(limits.TOO_LARGE)
    format_name, parsed = detection.read(source, options.format)
    _override(parsed, options)
    add_events(parsed)
    return ParsedFile(Path(source.name).name, hashlib.sha256(data).hexdigest(), format_name, parsed)


def _override(parsed: Parsed, options: ImportOptions) -> None:
    if options.year is not None and not 1000 <= options.year <= 2999:
        raise ReadlistError(f"{options.year} is not a year.")
    if options.venue or options.year:
        parsed.drafts = [
            replace(draft, work=_overridden(draft.work, options)) for draft in parsed.drafts
        ]


def _overridden(work: Work, options: ImportOptions) -> Work:
    venue = one_line(options.venue or "")
    # --venue "ICML 2025" means both.
    named = venues.YEAR.search(venue) if venues.known(venue) else None
    year = options.year or (int(named[0]) if named else work.year)
    return work.published_at(venues.short_name(venue) or work.venue, year)
