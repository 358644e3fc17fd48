"""Gets what the feeds have had since the last update."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from readlist.library.feeds import following
from readlist.library.importer.files import ImportOptions, ParsedFile
from readlist.library.importer.online import as_file
from readlist.library.importer.run import Imported, import_files
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, no_progress
from readlist.sources import arxiv
from readlist.sources.web import Web
from readlist.store import queries
from readlist.store.connection import Database

# arXiv announces a paper days after it was submitted.
_OVERLAP = timedelta(days=7)


class Arrivals(NamedTuple):
    files: list[ParsedFile]
    complete: dict[str, datetime]
    """The feeds whose mark may move, each with the start of its window."""
    failures: list[str]
    asked_at: datetime


class Updated(NamedTuple):
    imported: Imported
    failures: list[str]


def update(
    database: Database,
    since: datetime | None = None,
    progress: Progress = no_progress,
    *,
    in_background: bool = False,
) -> Updated:
    arrivals = download(marks(database), since, progress)
    imported = store(database, arrivals, progress, in_background=in_background)
    return Updated(imported, arrivals.failures)


def marks(database: Database) -> dict[str, datetime | None]:
    if not (feeds := queries.feeds(database)):
        raise ReadlistError("You follow no feed yet; try: readlist follow arxiv:cs.LG")
    return {feed: following.mark_of(database, feed) for feed in feeds}


def download(
    marks: Mapping[str, datetime | None], since: datetime | None, progress: Progress
) -> Arrivals:
    """Ask for each feed. One that fails does not hold back the others."""
    now = datetime.now(UTC)
    if since and since > now:
        raise ReadlistError(f"{since:%Y-%m-%d} is in the future.")
    arrivals = Arrivals([], {}, [], now)
    with Web(progress) as web:
        for feed, mark in marks.items():
            # A mark may lie ahead, if the clock was wrong.
            due = min(mark or now, now) - _OVERLAP
            parsed, failure = arxiv.submitted(web, feed, since or due, now + timedelta(days=1))
            parsed.problems = [replace(one, file=feed, line=None) for one in parsed.problems]
            arrivals.files.append(replace(as_file(feed, parsed), feed=feed))
            if failure:
                arrivals.failures.append(failure)
            elif since is None or mark is None or since <= due:
                arrivals.complete[feed] = since or due
    return arrivals


def store(
    database: Database,
    arrivals: Arrivals,
    progress: Progress = no_progress,
    *,
    in_background: bool = False,
) -> Imported:
    options = ImportOptions(in_background=in_background)
    imported = import_files(database, arrivals.files, options, progress)
    for feed, start in arrivals.complete.items():
        following.move_mark(database, feed, arrivals.asked_at, start + _OVERLAP, imported.file_ids)
    return imported
