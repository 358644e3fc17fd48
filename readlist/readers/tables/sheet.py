"""Reads the rows under a header, for CSV and workbooks."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from readlist.model.work import Marks
from readlist.readers import field_names
from readlist.readers.field_values import Pairs, record_from
from readlist.readers.managers import as_markdown, source_named, tag_names, time_in
from readlist.readers.parsing import Parsed
from readlist.readers.record import BadRecordError, Record, checked
from readlist.readers.tagged.web_of_science import record_from_tags
from readlist.readers.venue_hints import VenueYear, known_venue_in
from readlist.text.formula_guard import unguarded

HEADER_WITHIN = 30
NO_HEADER = "no column is headed Title or Abstract; add a header row that names the columns"
_PREFIXES = ("Mc", "Mac", "De", "Di", "Du", "La", "Le", "Van")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    fault: str = ""


def header_among(rows: Sequence[Row]) -> int | None:
    """Return the index of the row that names the most fields. A title may stand above it."""
    scores = {
        index: sum(field_names.field_named(cell) is not None for cell in row.cells)
        for index, row in enumerate(rows[:HEADER_WITHIN])
        if field_names.names_a_paper(row.cells)
    }
    return max(scores, key=scores.__getitem__, default=None)


def read_rows(top: Sequence[Row], body: Iterable[Row], parsed: Parsed, venue: VenueYear) -> None:
    """Add the rows of the body. `top` ends with the header, and may name a venue above it."""
    header = top[-1].cells
    above = " ".join(cell for row in top[:-1] for cell in row.cells)
    venue = known_venue_in(above).otherwise(venue)
    names = [cell.strip() for cell in header]
    build: Callable[[Pairs], Record]
    build = record_from_tags if {"PT", "TI"} <= set(names) else record_from
    if {"Key", "Manual Tags", "Date Added"} <= set(names):
        build = _from_zotero
    if {"Item Title", "Item DOI"} <= set(names):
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
    cells = dict(pairs)
    own = {name: cells.pop(name, "") for name in ("Key", "Date Added", "Manual Tags", "Notes")}
    cells["Keywords"] = cells.pop("Automatic Tags", "")
    if stated := re.search(r"(?i)\bcitation key *+: *+(\S++)", cells.get("Extra", "")):
        cells.setdefault("Citation Key", stated[1])
    record = record_from(cells.items())
    record.marks = Marks(
        added=time_in(own["Date Added"]),
        tags=tag_names(own["Manual Tags"].split(";")),
        note=as_markdown(re.sub(r"(?<=>); (?=<)", "", own["Notes"])),
        source=source_named(f"zotero-csv {own['Key']}"),
    )
    return record


def _from_springer(pairs: Pairs) -> Record:
    return record_from(
        (name, _split_at_capitals(cell) if name == "Authors" else cell) for name, cell in pairs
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
