"""Brings in the marks that another program's record has, and later what has changed there.

A paper keeps a digest of each thing that the record last held. What has no digest is new there,
and is added. What has one but is no longer there is removed, if it is still here as it came. So
nothing that the user changed or removed here is overwritten or comes back.
"""

import platform
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from hashlib import blake2b
from typing import TypeVar

from readlist.library.matching import merging
from readlist.library.papers import tags
from readlist.library.pdfs.linking import with_linked
from readlist.model import sections
from readlist.model.entry import FLAGS, UNQUEUED, Entry, Status
from readlist.model.fields import BLANK, EXTRA, FIELDS
from readlist.model.work import Draft, Marks, Work
from readlist.store import queries, state
from readlist.store.connection import Database
from readlist.text.words import words

Item = TypeVar("Item")
_FILE = "/"
"""The mark of a file's digest."""


class _Changes:
    def __init__(self, brought: Mapping[str, str], source: str) -> None:
        self.last = set(brought.get(source, "").split())
        # A paper can be two records, as in the user's own library and in a group's.
        self.elsewhere = " ".join(brought[other] for other in brought if other != source).split()
        self.now: set[str] = set()

    def is_new(self, kind: str, item: object) -> bool:
        """Note something that the record has now, and tell whether it lacked it the last time."""
        digest = _digest(kind, item)
        self.now.add(digest)
        return digest not in self.last

    def is_gone(self, kind: str, item: object) -> bool:
        """Ask only after `is_new` has seen everything of this kind."""
        return (
            bool(self.last)
            and (digest := _digest(kind, item)) in self.last
            and digest not in self.now
            and digest not in self.elsewhere
        )

    def merged(self, kind: str, ours: Sequence[Item], theirs: Sequence[Item]) -> list[Item]:
        """Apply the changes to a sequence. A new item goes after the one that it follows there."""
        are_new = [self.is_new(kind, item) for item in theirs]
        items = [item for item in ours if not self.is_gone(kind, item)]
        if not items:
            return [item for item, is_new in zip(theirs, are_new, strict=True) if is_new]
        replaces_first = self.is_gone(kind, ours[0])
        position, held = 0 if replaces_first else len(items), set(items)
        for item, is_new in zip(theirs, are_new, strict=True):
            if item in held:
                position = items.index(item) + 1
            elif is_new:
                items.insert(position, item)
                position += 1
        return items


def _digest(kind: str, item: object) -> str:
    digest = blake2b(f"{kind} {item!r}".encode(errors="replace"), digest_size=5).hexdigest()
    return _FILE + digest if kind.startswith(_FILE) else digest


class Arrival:
    """What all the records of one import need to know of the library."""

    def __init__(self, database: Database, mark: Status | None, *, is_repeat: bool) -> None:
        self.locate, self.is_repeat = database.locate, is_repeat
        self.status: Status = mark or "keep"
        # Files do not travel, so each library has its own digests of them.
        self.file_kind = f"{_FILE} {platform.node()} {database.path.absolute()}"
        of_tags = [names for _, *names in queries.tag_renamings(database)] if is_repeat else ()
        of_lists = state.LIST_RENAMINGS.get(database) if is_repeat else ()
        self.tag_here = _following(of_tags, lambda: queries.tag_sizes(database), tags.renamed)
        self.list_here = _following(of_lists, lambda: queries.list_tree(database), sections.moved)


def _following(
    renamings: Sequence[Sequence[str]],
    names_in_use: Callable[[], Iterable[str]],
    rename: Callable[[str, str, str], str],
) -> Callable[[str], str]:
    """Return what gives a name its successor here. An old name that is in use again stays."""
    in_use = set(map(str.casefold, names_in_use() if renamings else ()))
    standing = [names for names in renamings if names[0].casefold() not in in_use]
    return lambda name: reduce(lambda now, names: rename(now, *names), standing, name)


def brought_in(entry: Entry, draft: Draft, marks: Marks, arrival: Arrival) -> Entry:
    changes = _Changes(entry.brought, marks.source)
    locate, file_kind = arrival.locate, arrival.file_kind
    if (entry.status, marks.status) == ("inbox", "keep") and marks.source not in entry.brought:
        queue = UNQUEUED if arrival.status == "keep" else None
        entry = replace(entry, status=arrival.status, queue=queue)
    entry = _with_fields(entry, draft.work, changes) if marks.is_mirror else entry
    for flag in FLAGS:
        if getattr(marks, flag) and changes.is_new(flag, True):
            queue = UNQUEUED if entry.status == "inbox" else entry.queue
            entry = replace(entry.flagged(flag, True), queue=queue, read_on=entry.read_on)
    ours, written = _paragraphs(entry.note), "".join(words(entry.note))
    # A note can be one line on one side, as in our own export, and paragraphs on the other.
    is_same = written and not marks.is_mirror and "".join(words(marks.note)) == written
    theirs = [text for text in _paragraphs(marks.note) if text in ours or not is_same]
    paragraphs = changes.merged("note", ours, theirs)
    files = [file for file in draft.files if changes.is_new(file_kind, file)]
    entry = replace(
        entry,
        note=entry.note if paragraphs == ours else "\n\n".join(paragraphs),
        tags=_names(map(arrival.tag_here, changes.merged("tag", entry.tags, marks.tags))),
        lists=_names(map(arrival.list_here, changes.merged("list", entry.lists, marks.lists))),
        imported_highlights=tuple(
            changes.merged("highlight", entry.imported_highlights, marks.highlights)
        ),
    )
    kept = [file for file in entry.files if locate(file) or not changes.is_gone(file_kind, file)]
    entry = with_linked(entry.with_files(kept), files, locate)
    digests = {*changes.now, *(digest for digest in changes.last if digest.startswith(_FILE))}
    return replace(entry, brought={**entry.brought, marks.source: " ".join(sorted(digests))})


def _with_fields(entry: Entry, incoming: Work, changes: _Changes) -> Entry:
    """Take each field that has changed there, unless the user has edited it here."""
    theirs = _values(incoming)
    changed = [name for name, value in theirs.items() if changes.is_new(name, value)]
    if not changes.last:
        return entry
    ours = _values(entry.work)
    changed += [name for name in ours if name not in theirs and changes.is_gone(name, ours[name])]
    changed = [name for name in changed if entry.origins.get(name) != "edited"]
    work = merging.with_fields(entry.work, incoming, filter(FIELDS.__contains__, changed))
    extra = dict(work.extra)
    for name in (name.removeprefix(EXTRA) for name in changed if name.startswith(EXTRA)):
        extra[name] = incoming.extra.get(name, "")
    work = replace(work, extra={name: text for name, text in extra.items() if text})
    return replace(entry, work=work) if work.headline else entry


def _values(work: Work) -> dict[str, object]:
    values = {name: getattr(work, name) for name in FIELDS if name != "extra"}
    values = {name: value for name, value in values.items() if value != getattr(BLANK, name)}
    return values | {EXTRA + name: text for name, text in work.extra.items()}


def _paragraphs(note: str) -> list[str]:
    return [text for text in re.split(r"\n[ \t]*\n", note.strip("\n")) if text.strip()]


def _names(names: Iterable[str]) -> tuple[str, ...]:
    """Keep the first spelling of each name."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name.casefold(), name)
    return tuple(spellings.values())
