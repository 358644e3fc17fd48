"""Runs one sync: our changes go into the document, then theirs, and then the library follows it."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from readlist.library.papers import lookup
from readlist.library.steps import step
from readlist.library.sync import collections, conflicts, fields, folder, lists, settings, settling
from readlist.library.sync.document import MERGES, Document, LoroError, Received
from readlist.library.sync.publishing import publish
from readlist.library.sync.receiving import Receiver
from readlist.library.sync.sending import send_papers
from readlist.library.sync.shared import Shared
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, no_progress, tracked
from readlist.store import replica
from readlist.store.connection import Database

if TYPE_CHECKING:
    from readlist.store.writing.writer import Writer

_MOST_PARTS = 20
_LARGEST_PART = 50_000


class Conflict(NamedTuple):
    key: str
    message: str


@dataclass
class Report:
    sent: int = 0
    received: int = 0
    conflicts: list[Conflict] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """A message for each file that does not count yet."""


class _NeedsWriterError(Exception):
    pass


def _no_writer() -> "Writer":
    raise _NeedsWriterError


def sync(database: Database, progress: Progress = no_progress) -> Report:
    if (path := settings.folder_of(database)) is None:
        raise ReadlistError("No sync folder is set yet; name one: readlist sync FOLDER")
    listed, known = folder.listing(path), replica.known_files(database)
    unread = [
        name
        for name in sorted(listed)
        if name not in known or known[name].stamp != listed[name].stamp
    ]
    contents, waiting = {}, []
    for name in tracked(unread, "Reading the folder", progress, 1):
        try:
            contents[name] = folder.read(path / name)
        except folder.UnreadableError as error:
            waiting.append(f"{path / name} was left for later: {error}.")
    version, last = lookup.version(database), settings.last_sync(database)
    is_intact = known.keys() <= listed.keys() - unread
    report = Report()
    if contents or not is_intact or last.version != version or _new_fields(last):
        exchange = _Exchange(database, contents, listed, progress)
        try:
            report, version = exchange.run()
        except LoroError as error:
            raise ReadlistError(f"{path}: a file holds changes that cannot be read.") from error
        waiting += [f"{path / name} waits for an earlier file." for name in exchange.waiting]
        publish(database, exchange.document, path, listed, exchange.waiting, progress)
    settings.record_sync(database, settings.LastSync(time.time(), version, list(fields.BLANK)))
    report.waiting += waiting
    return report


def _new_fields(last: settings.LastSync) -> set[str]:
    """Return the fields that an upgrade has added. Other machines may have filled them already."""
    return set(fields.BLANK).difference(last.fields or fields.BLANK)


class _Exchange:
    document: Document

    def __init__(
        self,
        database: Database,
        contents: Mapping[str, folder.Content],
        listed: Mapping[str, folder.Listed],
        progress: Progress,
    ) -> None:
        self._database, self._contents, self._listed = database, contents, listed
        self._progress = progress
        self.waiting: list[str] = []
        """The files whose changes follow others that have not arrived."""

    def run(self) -> tuple[Report, int]:
        """Return the report, and the version of the library that was sent."""
        database = self._database
        # Sending alone changes no paper, and is three times faster without loading a writer.
        if not self._contents:
            with suppress(_NeedsWriterError), database.transaction():
                return self._exchange(_no_writer), lookup.version(database)
        with step(database, self._progress) as writer:
            writer.kind, writer.label, writer.journal.is_sync = "background", "sync", True
            report = self._exchange(lambda: writer)
            return report, lookup.version(database) + writer.changed

    def _exchange(self, writer: "Callable[[], Writer]") -> Report:
        database, parts = self._database, replica.parts(self._database)
        # Until the folder has what is committed here, the next sync must not take its short cut.
        settings.forget_version(database)
        self.document = Document(parts)
        shared = Shared(database, self.document)
        new_fields = _new_fields(settings.last_sync(database))
        sent = send_papers(shared, replica.take_changed(database), new_fields, self._progress)
        report = Report(len(sent.changed) + lists.send(shared, sent.new) + collections.send(shared))
        groups = dict(shared.parents)
        arrived, redated, received = self._take_in()
        shared.read_merges()
        moved = received.names.get(MERGES, set())
        uids = [*arrived, *redated, *sent.unsettled, *received.names, *moved]
        uids += [groups[uid] for uid in moved if uid in groups]
        if new_fields:
            uids += replica.uids_outside(database, ())
        twins = settling.merge_twins(shared, arrived)
        roots = dict.fromkeys(shared.root(uid) for uid in uids if fields.UID.fullmatch(uid))
        keys = settling.wanted_keys(shared, roots)
        lost_keys = settling.settle_keys(shared, keys, roots)
        receiver = Receiver(shared, writer)
        receiver.receive(list({**roots, **lost_keys}), keys, self._progress)
        report.received = len(receiver.changed) + lists.receive(shared, writer)
        report.received += collections.receive(shared, writer)
        joined = [*twins, *(uid for uid in moved if uid in shared.parents)]
        remarks = [
            *((root, conflicts.REVIVED) for root in receiver.revived),
            *conflicts.of_fields(shared, received, joined),
            *conflicts.of_notes(shared, received),
            *conflicts.of_shared_keys(shared, received, lost_keys),
        ]
        found = [
            *((keys[root], text) for root, text in remarks if root in keys),
            *conflicts.of_own_keys(database, receiver.old_keys),
            *conflicts.of_lists_and_searches(shared, received),
        ]
        report.conflicts = list(map(Conflict._make, dict.fromkeys(found)))
        if update := self.document.since_loading():
            is_whole = not 0 < len(parts) < _MOST_PARTS or len(update) > _LARGEST_PART
            replica.add_part(
                database, self.document.snapshot() if is_whole else update, is_whole=is_whole
            )
        return report

    def _take_in(self) -> tuple[list[str], list[str], Received]:
        """Return the new bases, those that now have an earlier time, and the new facts."""
        database = self._database
        arrived, redated = [], []
        for name, content in sorted(
            self._contents.items(),
            key=lambda item: [base.added for base in item[1].bases[:1]],
        ):
            known = replica.links(database, (base.uid for base in content.bases))
            for base in content.bases:
                if base.uid not in known:
                    arrived.append(base.uid)
                elif base.added < known[base.uid].added:
                    redated.append(base.uid)
            replica.add_bases(database, content.bases, name)
        updates = [content.update for content in self._contents.values() if content.update]
        received = self.document.receive(updates) if updates else Received({}, [])
        peers = self.document.peers()
        for name, content in self._contents.items():
            if peers.issuperset(content.peers):
                replica.add_file(
                    database, name, replica.KnownFile(self._listed[name].stamp, content.peers)
                )
            else:
                self.waiting.append(name)
        return arrived, redated, received
