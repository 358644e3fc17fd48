"""Reads the rows under a header, for CSV and workbooks."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from readlist.model.work import Marks
from readlist.readers.field_names import field_named, names_a_paper, plain_name
from readlist.readers.field_values import Pairs, record_from
from readlist.readers.managers import as_markdown, source_named, tag_names, time_in
from readlist.readers.parsing import Parsed
from readlist.readers.record import BadRecordError, Record, checked
from readlist.readers.tagged.web_of_science import record_from_tags
from readlist.readers.venue_hints import VenueYear, known_venue_in
from readlist.text.formula_guard import unguarded

HEADER_WITHIN = 30
NO_HEADER = "no column is headed Title or Abstract; add a header row that names the columns"
_ZOTERO_COLUMNS = ("key", "dateadded", "manualtags", "notes", "automatictags")
_PREFIXES = ("Mc", "Mac", "De", "Di", "Du", "La", "Le", "Van")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    fault: str = ""


def header_among(rows: Sequence[Row]) -> int | None:
    """Return the index of the row that names the most fields. A title may stand above it."""
    scores = {
        index: sum(field_named(cell) is not None for cell in row.cells)
        for index, row in enumerate(rows[:HEADER_WITHIN])
        if names_a_paper(row.cells)
    }
    return max(scores, key=scores.__getitem__, default=None)


def read_rows(top: Sequence[Row], body: Iterable[Row], parsed: Parsed, venue: VenueYear) -> None:
    """Add the rows of the body. `top` ends with the header, and may name a venue above it."""
    header = top[-1].cells
    above = " ".join(cell for row in top[:-1] for cell in row.cells)
    venue = known_venue_in(above).otherwise(venue)
    names = [cell.strip() for cell in header]
    plain = set(map(plain_name, names))
    build: Callable[[Pairs], Record]
    build = record_from_tags if {"PT", "TI"} <= set(names) else record_from
    if "manualtags" in plain:
        build = _from_zotero
    if {"itemtitle", "itemdoi"} <= plain:
        build = _from_springer
        parsed.notice(
            None, "SpringerLink runs authors’ names together; they were split at capitals"
        )
    for row in body:
        # Exports that were joined repeat the header.
        if row.fault or (any(map(str.strip, row.cells)) and row.cells != header):
            parsed.add(row.line, partial(_record, build, names, row), venue)


def _record(build: Callable[[Pairs], Record], header: Sequence[str], row: Row) -> Record:
    if row.fault:
        raise BadRecordError(row.fault)
    return build(list(zip_longest(header, map(unguarded, row.cells), fillvalue="")))


def _from_zotero(pairs: Pairs) -> Record:
    cells = {plain_name(name): cell for name, cell in pairs}
    key, added, tags, notes, keywords = (cells.get(name, "") for name in _ZOTERO_COLUMNS)
    others = [pair for pair in pairs if plain_name(pair[0]) not in _ZOTERO_COLUMNS]
    if stated := re.search(r"(?i)\bcitation key *+: *+(\S++)", cells.get("extra", "")):
        others.append(("Citation Key", stated[1]))
    record = record_from([*others, ("Keywords", keywords)])
    record.marks = Marks(
        added=time_in(added),
        tags=tag_names(tags.split(";")),
        note=as_markdown(re.sub(r"(?<=>); (?=<)", "", notes)),
        source=source_named(f"zotero-csv {key}"),
    )
    return record


def _from_springer(pairs: Pairs) -> Record:
    return record_from(
        (name, _split_at_capitals(cell) if plain_name(name) == "authors" else cell)
        for name, cell in pairs
    )


def _split_at_capitals(names: str) -> str:
    """Put semicolons into "Ada ByronAlan Turing", but not into "McNeil" or "XiaoMing Li"."""
    apart: list[str] = []
    start = 0
    for index, (last, following) in enumerate(pairwise(checked(names)), 1):
        if last.islower() and following.isupper():
            words = names[max(start, index - 100) : index].split()
            if len(words) > 1 and not words[-1].endswith(_PREFIXES):
                apart.append(names[start:index])
                start = index
    return "; ".join([*apart, names[start:]])
