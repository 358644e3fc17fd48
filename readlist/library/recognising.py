"""Finds which paper, if any, an incoming record already is."""

from collections import defaultdict
from collections.abc import Iterable

from readlist.model.identifiers import Identity
from readlist.store import reading
from readlist.store.database import Database


class Recogniser:
    """Knows the library's papers, deleted ones included, and those that the import has added."""

    def __init__(self, database: Database, incoming: Iterable[Identity]) -> None:
        self._owners = defaultdict(list, reading.owners(database, incoming))

    @property
    def candidates(self) -> set[int]:
        return {paper for papers in self._owners.values() for paper in papers}

    def match(self, identities: Iterable[Identity]) -> list[int]:
        return [paper for identity in identities for paper in self._owners.get(identity, [])]

    def learn(self, paper_id: int, identities: Iterable[Identity]) -> None:
        for identity in identities:
            if paper_id not in self._owners[identity]:
                self._owners[identity].append(paper_id)
