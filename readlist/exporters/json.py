"""Writes our own JSON, which holds everything about the papers."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from readlist.exporters.base import Options, json_array
from readlist.model.citation_fields import ARCHIVE_VERSION
from readlist.model.entry import Entry
from readlist.model.paper import public

_BATCH = 500


def write(entries: Iterable[Entry], options: Options) -> Iterator[str]:
    head = {
        "format": "readlist",
        "version": ARCHIVE_VERSION,
        "interests": [],
        **options.background.of_library,
        "lists": options.background.lists,
    }
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "papers": '
    yield from json_array(_papers(iter(entries), options))
    yield "}\n"


def _papers(entries: Iterator[Entry], options: Options) -> Iterator[dict[str, Any]]:
    while batch := list(islice(entries, _BATCH)):
        ids = [entry.id for entry in batch]
        identities = options.background.identities(ids)
        histories = options.background.histories(ids)
        for entry in batch:
            yield vars(public(entry)) | {
                "names": entry.work.authors,
                "title_source": entry.work.title_source,
                "venue_full": entry.work.venue_full,
                "retraction": entry.work.retraction,
                "queue": entry.queue,
                "imported_highlights": entry.imported_highlights,
                "brought": entry.brought,
                "extra": entry.work.extra,
                "origins": entry.origins,
                "identities": identities.get(entry.id, []),
                "history": histories.get(entry.id, []),
            }
