"""Reads files into drafts, before the library is touched or locked."""

import hashlib
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from readlist.desktop.files import read_bytes
from readlist.model import venues
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, quiet
from readlist.model.work import Work
from readlist.readers import formats, limits
from readlist.readers.base import Reading, Source
from readlist.text.controls import one_line

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportOptions:
    venue: str | None = None
    year: int | None = None
    tags: tuple[str, ...] = ()
    format: str | None = None
    dry_run: bool = False
    strict: bool = False
    restore_deleted: bool = False


@dataclass(frozen=True, slots=True)
class ReadFile:
    name: str
    digest: str
    format: str
    reading: Reading


def read_file(name: str, options: ImportOptions, progress: Progress = quiet) -> ReadFile:
    if name == STANDARD_INPUT:
        name, data = "standard input", sys.stdin.buffer.read(limits.BYTES + 1)
    else:
        data = read_bytes(Path(name), limits.BYTES)
    return read_data(name, data, options, progress)


def read_data(
    name: str, data: bytes, options: ImportOptions, progress: Progress = quiet
) -> ReadFile:
    source = Source(one_line(name), data, progress)
    if len(data) > limits.BYTES:
        raise source.refusal(limits.TOO_LARGE)
    format_name, reading = formats.read(source, options.format)
    if options.year is not None and not 1000 <= options.year <= 2999:
        raise ReadlistError(f"{options.year} is not a year.")
    if options.venue or options.year:
        reading.drafts = [
            replace(draft, work=_overridden(draft.work, options)) for draft in reading.drafts
        ]
    return ReadFile(Path(source.name).name, hashlib.sha256(data).hexdigest(), format_name, reading)


def _overridden(work: Work, options: ImportOptions) -> Work:
    venue = one_line(options.venue or "")
    # --venue "ICML 2025" means both.
    named = venues.YEAR.search(venue) if venues.known(venue) else None
    year = options.year or (int(named[0]) if named else work.year)
    return work.published_at(venues.short_name(venue) or work.venue, year)
