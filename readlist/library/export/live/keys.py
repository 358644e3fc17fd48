"""Chooses the keys of a live file, so that each goes on meaning the paper that it once meant."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from readlist.library.export.live.records import LiveExport
from readlist.library.export.meanings import fingerprints, papers_meant
from readlist.store import queries
from readlist.store.connection import Database
from readlist.text.display import shorten


class KeyPlan:
    def __init__(self, database: Database, record: LiveExport) -> None:
        self._database, self._record = database, record
        papers = papers_meant(database, list(record.meanings.items()))
        self._meant = {
            key: paper for key, paper in zip(record.meanings, papers, strict=True) if paper
        }
        alive = sorted(queries.existing(database, self._meant.values()))
        self._own_keys = dict(zip(alive, queries.keys(database, alive), strict=True))
        self.papers: dict[str, int] = {}
        """The paper to write under each key, in order."""
        self.staying: set[str] = set()
        """The keys, in lower case, that are cited and whose papers have left the library."""
        self.clashes: list[str] = []
        self.notices: list[str] = []
        """What the user should hear once."""

    def for_citations(self, keys: Collection[str], in_library: Mapping[str, int]) -> None:
        # In the order of the keys, moving a citation changes nothing.
        for key in sorted(keys, key=str.lower):
            paper = self._meant.get(key.lower(), in_library.get(key))
            if key in in_library and in_library[key] != paper:
                self._clash(key, in_library[key], "cannot be cited by it")
            if paper is not None and (paper in self._own_keys or paper == in_library.get(key)):
                self.papers[key] = paper
            else:
                self.staying.add(key.lower())
        self._bind()

    def for_matches(self, ids: Sequence[int], present: Collection[str] | None) -> None:
        """Give each paper its own key, and those of its old ones that are still `present`."""
        old_keys = defaultdict(list)
        for key in self._record.keys:
            if present is None or key.lower() in present:
                old_keys[self._meant.get(key.lower())].append(key)
        for paper, own in zip(ids, queries.keys(self._database, ids), strict=True):
            if self._meant.get(own.lower(), paper) == paper:
                self.papers[own] = paper
            else:
                self._clash(own, paper, "has no entry under it")
            kept = [key for key in old_keys[paper] if key.lower() != own.lower()]
            self.papers |= dict.fromkeys(kept, paper)
            if kept and own not in old_keys[paper] and own in self.papers:
                self.notices.append(f"{kept[0]} stays beside {own}, in case you cite it")
        if gone := [key for keys in old_keys.values() for key in keys if self._is_lost(key)]:
            self.notices.append(f"there is no longer an entry for {shorten(', '.join(gone), 200)}")
        self._bind()

    def _is_lost(self, key: str) -> bool:
        """Tell whether a key leaves the file, other than by its paper ceasing to match."""
        return key not in self.papers and self._own_keys.get(self._meant.get(key.lower(), 0)) != key

    def _clash(self, key: str, other: int, effect: str) -> None:
        own_key = self._own_keys.get(self._meant[key.lower()])
        meant = f"the paper that is now {own_key}" if own_key else "a paper that was deleted"
        self.clashes.append(
            f"{key} goes on meaning {meant}, so {self._title(other)} {effect}. Give that "
            f"one another key with “readlist edit {key} key=…”, or let it have this one by "
            "exporting with --force"
        )

    def _bind(self) -> None:
        unbound = {
            key: paper for key, paper in self.papers.items() if key.lower() not in self._meant
        }
        known = fingerprints(self._database, unbound.values())
        for key, paper in unbound.items():
            if self._record.meanings.get(key.lower()):
                self.notices.append(f"{key} now means {self._title(paper)}")
            self._record.meanings[key.lower()] = known[paper]
        self._record.keys = list(self.papers)

    def _title(self, paper: int) -> str:
        return f"“{shorten(queries.headlines(self._database, [paper])[paper], 50)}”"
