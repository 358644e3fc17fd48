"""Converts between a paper and the JSON fields in which it travels.

Whatever comes from the folder is checked here before it becomes part of a paper.
"""

import json
import re
import zlib
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, get_args

from readlist.library.papers.keys import is_usable
from readlist.model import highlight
from readlist.model.cleaning import clean_work
from readlist.model.entry import STATUSES, Entry, Origin, is_rank
from readlist.model.fields import BIBTEX_NAME, EXTRA, FIELDS
from readlist.model.identifiers import KINDS, Identity
from readlist.model.privacy import without_paths
from readlist.model.work import Work
from readlist.store import replica
from readlist.text.display import one_line

Fields = dict[str, Any]
"""A field of the work is a list of its values and then its origin, so that they change together."""
TAG, FEED, HIGHLIGHT, BROUGHT = "tag/", "feed/", "highlight/", "brought/"
HEADLINE_RULES = 2
"""Rises when headlines are derived in a new way, so that those of older bases are made again."""
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]{8,15}Z")
UID = re.compile(r"[0-9a-f]{16}")
_ORIGINS = (None, *get_args(Origin))


def fields_of(entry: Entry) -> Fields:
    work, origin = without_paths(entry.work), entry.origins.get
    fields: Fields = {
        name: [
            field.kind.to_json(getattr(work, name)),
            *(getattr(work, part) for part in field.parts[1:]),
            origin(name),
        ]
        for name, field in FIELDS.items()
    }
    return fields | {
        "key": [entry.key, origin("key")],
        "status": entry.status,
        "starred": entry.starred,
        "read": [entry.read, entry.read_on],
        "queue": entry.queue,
        # Each highlight is a fact of its own, so that a merge of two papers keeps those of both.
        **{
            HIGHLIGHT + sha256(repr(marked[:3]).encode()).hexdigest()[:12]: [place, *marked]
            for place, marked in enumerate(entry.imported_highlights)
        },
        **{BROUGHT + source: digests for source, digests in entry.brought.items()},
        # Each edit of an extra field is a fact of its own, so that two machines can each make one.
        **{
            name: [work.extra.get(name.removeprefix(EXTRA)), "edited"]
            for name in entry.origins
            if name.startswith(EXTRA)
        },
        **{TAG + tag.casefold(): tag for tag in entry.tags},
        **{FEED + feed.lower(): feed for feed in entry.feeds},
    }


BLANK = fields_of(Entry(id=0, key="", work=Work(), added=""))


def entry_of(fields: Fields, added: str, headline: str) -> Entry:
    fields = BLANK | fields
    values: Fields = {}
    for name, field in FIELDS.items():
        values |= dict(zip(field.parts, fields[name], strict=False))
        values[name] = field.kind.from_json(values[name])
    edits = {name: value for name, value in fields.items() if name.startswith(EXTRA) and value}
    extra = values["extra"] | {name.removeprefix(EXTRA): edit[0] for name, edit in edits.items()}
    values["extra"] = {name: text for name, text in extra.items() if text}
    work = Work(derived_headline=None if values["title"] else headline, **values)
    names = sorted(
        (name, one_line(value)) for name, value in fields.items() if is_membership(name) and value
    )
    placed = sorted(value for name, value in fields.items() if name.startswith(HIGHLIGHT) and value)
    return Entry(
        id=0,
        key=fields["key"][0],
        work=without_paths(clean_work(work)),
        added=added,
        status=fields["status"],
        starred=fields["starred"],
        read=fields["read"][0],
        read_on=fields["read"][1],
        queue=fields["queue"],
        imported_highlights=highlight.cleaned(row[1:] for row in placed),
        brought={
            name.removeprefix(BROUGHT): digests
            for name, digests in fields.items()
            if name.startswith(BROUGHT) and digests
        },
        tags=tuple(value for name, value in names if name.startswith(TAG)),
        feeds=tuple(value for name, value in names if name.startswith(FEED)),
        origins={name: fields[name][-1] for name in (*FIELDS, "key", *edits) if fields[name][-1]},
    )


def is_text(value: Any) -> bool:
    return isinstance(value, str) and (value.isascii() or not re.search("[\ud800-\udfff]", value))


def _are_texts(values: Any) -> bool:
    return isinstance(values, list) and all(map(is_text, values))


def is_membership(name: str) -> bool:
    """Tell whether a field only counts as set or not, since each library spells it its own way."""
    return name.startswith((TAG, FEED))


def is_valid(name: str, value: Any) -> bool:
    if name.startswith(EXTRA) and BIBTEX_NAME.fullmatch(name.removeprefix(EXTRA)):
        match value:
            case None | [None | str(), "edited"]:
                return True
    if name.startswith(HIGHLIGHT):
        match value:
            case None | [int(), int(), str(), str(), str()]:
                return True
    if name.startswith(BROUGHT):
        return value is None or is_text(value)
    if name == "queue":
        return value is None or is_rank(value)
    if is_membership(name):
        return value is None or (is_text(value) and bool(one_line(value)))
    if name in ("status", "starred"):
        return value in STATUSES if name == "status" else isinstance(value, bool)
    if name not in BLANK or not isinstance(value, list) or len(value) != len(BLANK[name]):
        return False
    first, last = value[0], value[-1]
    if name == "read":
        return isinstance(first, bool) and bool(
            last is None or re.fullmatch(r"[\d-]{10}", str(last))
        )
    if name == "key":
        return last in _ORIGINS and is_text(first) and is_usable(first)
    is_sound = first == BLANK[name][0] or FIELDS[name].kind.is_json(first)
    return (
        is_sound and last in _ORIGINS and all(text is None or is_text(text) for text in value[1:])
    )


def known(found: Mapping[str, Any]) -> Fields:
    """Leave out the fields and values that this release does not know. The document keeps them."""
    return {name: value for name, value in found.items() if is_valid(name, value)}


def base_of(entry: Entry, identities: Iterable[Identity], salt: str = "") -> replica.Base:
    """Describe a paper without its marks. The same import gives the same uid on any machine."""
    fields = fields_of(entry)
    body = {
        "fields": {name: fields[name] for name in (*FIELDS, "key") if fields[name] != BLANK[name]},
        "headline": entry.work.derived_headline or "",
        "headline_rules": HEADLINE_RULES,
        "identities": sorted(identities),
        "salt": salt,
    }
    return packed(json.dumps(body, sort_keys=True).encode(), entry.key, entry.added)


def packed(body: bytes, key: str, added: str) -> replica.Base:
    return replica.Base(sha256(body).hexdigest()[:16], key, added, zlib.compress(body, 1))


def checked_base(body: bytes, added: str) -> replica.Base:
    """Raise ValueError, KeyError or TypeError unless the body is a sound base."""
    parsed = json.loads(body)
    fields = parsed["fields"]
    if not (
        TIME.fullmatch(added)
        and is_valid("key", fields["key"])
        and is_text(parsed["headline"])
        and all(_are_texts(pair) and len(pair) == 2 for pair in parsed["identities"])
    ):
        raise ValueError
    return packed(body, fields["key"][0], added)


def unpacked(base: replica.Base) -> Mapping[str, Any]:
    body: Mapping[str, Any] = json.loads(zlib.decompress(base.body))
    return body


def identities_in(pairs: Iterable[Iterable[str]]) -> list[Identity]:
    return [Identity(kind, value) for name, value in pairs for kind in KINDS if kind == name]


def shown(name: str, value: Any) -> str:
    """Return a valid field's value as a user reads it."""
    first = value[0] if isinstance(value, list) else value
    if first and (field := FIELDS.get(name)):
        return one_line(field.kind.show(field.kind.from_json(first)))
    return one_line(first or "")
