"""The table of formats, and the choice among them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from readlist.model.errors import ReadlistError
from readlist.model.work import Draft
from readlist.readers import dump
from readlist.readers.base import Reading, Source
from readlist.readers.headings import Place, place_in_file_name

READERS: dict[str, Callable[[Source], Reading]] = {
    "dump": dump.read,
    "paragraphs": partial(dump.read, layout="paragraphs"),
    "lines": partial(dump.read, layout="lines"),
}


def read(source: Source, format_name: str | None = None) -> tuple[str, Reading]:
    """The format's name, and what the file holds. Refuses a file in which nothing is a paper."""
    format_name = format_name or "dump"
    if format_name not in READERS:
        raise ReadlistError(f"Unknown format “{format_name}”; use one of {', '.join(READERS)}.")
    reading = READERS[format_name](source)
    if not reading.drafts:
        if reading.problems:
            first = reading.problems[0]
            raise source.refusal(f"no papers found; {first.message}", first.line)
        raise source.refusal("no papers found")
    named = place_in_file_name(source.name)
    reading.drafts = [_placed(draft, named) for draft in reading.drafts]
    return format_name, reading


def _placed(draft: Draft, place: Place) -> Draft:
    """The file's name fills in for what the file does not say, unless they disagree."""
    work = draft.work
    if (work.venue and work.year) or place == Place():
        return draft
    if work.venue and place.venue and work.venue != place.venue:
        return draft
    return replace(
        draft, work=replace(work, venue=work.venue or place.venue, year=work.year or place.year)
    )
