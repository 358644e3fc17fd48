"""Reads our own JSON, which carries papers and the user's marks between machines."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from readlist.model import highlight
from readlist.model.citation_fields import ARCHIVE_VERSION
from readlist.model.cleaning import clean_work
from readlist.model.entry import STATUSES, Origin, is_rank
from readlist.model.fields import BLANK, FIELDS
from readlist.model.work import Decided, Draft, Marks, Work
from readlist.readers.parsing import InputFile, Parsed
from readlist.readers.record import BadRecordError, checked
from readlist.text.display import one_line

Value = TypeVar("Value")

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


def is_archive(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == "readlist"


def read(
    document: dict[str, Any],
    source: InputFile,
    parsed: Parsed,
    line_of: Callable[[Any], int | None],
) -> None:
    version = document.get("version")
    if isinstance(version, int) and version > ARCHIVE_VERSION:
        raise source.refusal(f"a newer readlist wrote this (version {version}); upgrade to read it")
    try:
        papers = _typed(document, "papers", list) or []
        lists = _typed(document, "lists", dict) or {}
        for raw in lists:
            if name := one_line(raw):
                parsed.lists.setdefault(name, []).extend(_texts(lists, raw))
        parsed.interests += _texts(document, "interests")
        parsed.paused_interests += _texts(document, "paused_interests")
        searches = _typed(document, "searches", dict) or {}
        named = ((one_line(name), _line(searches, name)) for name in searches)
        parsed.searches |= {name: query for name, query in named if name and query}
    except BadRecordError as error:
        raise source.refusal(str(error)) from error
    parsed.is_archive = True
    for number, paper in enumerate(papers, len(parsed.drafts) + len(parsed.problems) + 1):
        try:
            if not isinstance(paper, dict):
                raise BadRecordError("this is not a paper")
            parsed.add_draft(Draft(_work(paper), None, _line(paper, "key"), _marks(paper)))
        except BadRecordError as error:
            parsed.problem(line_of(paper), f"record {number}: {error}")


def _typed(item: dict[str, Any], name: str, kind: type[Value]) -> Value | None:
    value = item.get(name)
    if value is not None and not isinstance(value, kind):
        raise BadRecordError(f"“{name}” has the wrong type")
    return value


def _line(item: dict[str, Any], name: str) -> str | None:
    return one_line(checked(_typed(item, name, str) or "")) or None


def _texts(item: dict[str, Any], name: str) -> list[str]:
    return [text for raw in _typed(item, name, list) or [] if (text := _line({name: raw}, name))]


def _rows(item: dict[str, Any], name: str, *kinds: type) -> list[list[Any]]:
    rows = _typed(item, name, list) or []
    for row in rows:
        if not (isinstance(row, list) and tuple(map(type, row)) == kinds):
            raise BadRecordError(f"“{name}” has the wrong type")
    return [list(map(_cell, row)) for row in rows]


def _cell(value: str | int) -> str | int:
    return one_line(checked(value)) if isinstance(value, str) else min(abs(value), 1 << 40)


def _work(paper: dict[str, Any]) -> Work:
    values: dict[str, Any] = {}
    for field in FIELDS.values():
        # `authors` is for people to read, and `names` has the parts of each.
        name = "names" if field.name == "authors" else field.name
        if field.companion:
            values[field.companion] = checked(_typed(paper, field.companion, str) or "") or None
        if (value := paper.get(name)) is None:
            continue
        if not field.kind.is_json(value):
            raise BadRecordError(f"“{name}” has the wrong type")
        checked(str(value))
        is_checked_text = field.kind.expected and isinstance(value, str)
        value = (
            field.kind.parse(one_line(value)) if is_checked_text else field.kind.from_json(value)
        )
        values[field.name] = value or getattr(BLANK, field.name)
    # The export gives an abstract that was stored as it came as its own source.
    if values["abstract_source"] == values.get("abstract"):
        del values["abstract_source"]
    work = Work(
        derived_headline=None if values.get("title") else _line(paper, "headline"), **values
    )
    if not (work.headline or work.abstract):
        raise BadRecordError("it has neither a title nor an abstract")
    return clean_work(work)


def _marks(paper: dict[str, Any]) -> Marks:
    status = _line(paper, "status") or "inbox"
    if status not in STATUSES:
        raise BadRecordError(f"“{status[:40]}” is not a status")
    added, read_on = _line(paper, "added") or "", _line(paper, "read_on") or ""
    origins, brought = (_typed(paper, name, dict) or {} for name in ("origins", "brought"))
    files = _typed(paper, "files", list) or [_typed(paper, "file", str)]
    if not highlight.are_highlights(highlights := paper.get("imported_highlights", [])):
        raise BadRecordError("“imported_highlights” has the wrong type")
    return Marks(
        status=status,
        starred=bool(_typed(paper, "starred", bool)),
        read=bool(_typed(paper, "read", bool)),
        read_on=read_on if re.fullmatch(r"\d{4}-\d\d-\d\d", read_on) else None,
        queue=rank if is_rank(rank := paper.get("queue")) else None,
        files=tuple(file for file in files if file and isinstance(file, str)),
        highlights=highlight.cleaned(highlights),
        brought={one_line(name): _line(brought, name) or "" for name in brought},
        tags=tuple(_texts(paper, "tags")),
        note=_typed(paper, "note", str) or "",
        travels=True,
        added=added if _TIME.fullmatch(added) else None,
        origins={
            one_line(name): origin for name, origin in origins.items() if origin in get_args(Origin)
        },
        identities=tuple((kind, value) for kind, value in _rows(paper, "identities", str, str)),
        history=tuple(
            Decided(*row)
            for row in _rows(paper, "history", str, str, str, int)
            if row[0] in STATUSES
        ),
    )
