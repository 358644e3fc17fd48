"""Between an `Entry` and its row."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from readlist.model.entry import Entry
from readlist.model.work import Work
from readlist.text.names import Author
from readlist.text.words import words

Row = dict[str, Any]

_PLAIN = (
    "type", "title", "title_source", "derived_headline", "abstract", "abstract_source", "venue",
    "venue_full", "year", "decision", "doi", "arxiv", "openreview", "url", "pdf_url", "code_url",
)  # fmt: skip
COLUMNS = (
    "id", "key", "added", "status", "starred", "read", "note", "authors", "keywords", "extra",
    "origins", *_PLAIN,
)  # fmt: skip
_SORT_TITLE_LENGTH = 48
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _packed(value: Sequence[Any] | Mapping[str, Any]) -> str | None:
    return _encode(value) if value else None


def to_row(entry: Entry) -> Row:
    work = entry.work
    authors = [author if any(author[2:]) else author[:2] for author in work.authors]
    return {
        "key": entry.key,
        "added": entry.added,
        "status": entry.status,
        "starred": entry.starred,
        "read": entry.read,
        "note": entry.note,
        "authors": _packed(authors),
        "keywords": _packed(work.keywords),
        "extra": _packed(work.extra),
        "origins": _packed(entry.origins),
        "sort_title": " ".join(words(work.headline))[:_SORT_TITLE_LENGTH],
        **{name: getattr(work, name) for name in _PLAIN},
    }


def to_entry(row: Sequence[Any], tags: Sequence[str], lists: Sequence[str]) -> Entry:
    paper_id, key, added, status, starred, read, note, authors, keywords, extra, origins, *plain = (
        row
    )
    work = Work(
        authors=tuple(Author(*parts) for parts in json.loads(authors)) if authors else (),
        keywords=tuple(json.loads(keywords)) if keywords else (),
        extra=json.loads(extra) if extra else {},
        **dict(zip(_PLAIN, plain, strict=True)),
    )
    return Entry(
        id=paper_id,
        key=key,
        work=work,
        added=added,
        status=status,
        starred=bool(starred),
        read=bool(read),
        tags=tuple(tags),
        lists=tuple(lists),
        note=note,
        origins=json.loads(origins) if origins else {},
    )
