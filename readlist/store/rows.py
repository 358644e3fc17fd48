"""Between an `Entry` and its row."""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping, Sequence
from typing import Any

from readlist.model.entry import Entry
from readlist.model.work import Work
from readlist.text.names import Author
from readlist.text.words import words

Row = dict[str, Any]

_PLAIN = (
    "type", "title", "title_source", "derived_headline", "abstract", "venue",
    "venue_full", "year", "decision", "doi", "arxiv", "openreview", "url", "pdf_url", "code_url",
)  # fmt: skip
COLUMNS = (
    "id", "key", "added", "status", "starred", "read", "note", "authors", "keywords", "extra",
    "origins", "abstract_source", *_PLAIN,
)  # fmt: skip
SORT_TITLE_LENGTH = 48
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _packed(value: Sequence[Any] | Mapping[str, Any]) -> str | None:
    return _encode(value) if value else None


def _as_changes(source: str | None, readable: str | None) -> str | None:
    """The two differ in a few signs, so deflating one against the other leaves little."""
    if source is None:
        return None
    packer = zlib.compressobj(wbits=-15, memLevel=4, zdict=(readable or " ").encode())
    packed = packer.compress(source.encode(errors="replace")) + packer.flush()
    return b2a_base64(packed, newline=False).decode()


def _from_changes(stored: str | None, readable: str | None) -> str | None:
    if stored is None:
        return None
    try:
        unpacker = zlib.decompressobj(wbits=-15, zdict=(readable or " ").encode())
        return unpacker.decompress(a2b_base64(stored)).decode()
    except (zlib.error, ValueError):
        # The abstract was changed by another program.
        return None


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
        "abstract_source": _as_changes(work.abstract_source, work.abstract),
        "sort_title": " ".join(words(work.headline))[:SORT_TITLE_LENGTH],
        **{name: getattr(work, name) for name in _PLAIN},
    }


def to_entry(row: Sequence[Any], tags: Sequence[str], lists: Sequence[str]) -> Entry:
    paper_id, key, added, status, starred, read, note, authors, keywords, extra, origins = row[:11]
    plain = dict(zip(_PLAIN, row[12:], strict=True))
    work = Work(
        authors=tuple(Author(*parts) for parts in json.loads(authors)) if authors else (),
        keywords=tuple(json.loads(keywords)) if keywords else (),
        extra=json.loads(extra) if extra else {},
        abstract_source=_from_changes(row[11], plain["abstract"]),
        **plain,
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
