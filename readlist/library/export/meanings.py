"""Binds what was written into a file to its paper, whatever becomes of the paper's key.

A paper is known by its fingerprints, because they follow it through edits, merges, undo, restores
and sync, which its id and its key do not.
"""

from collections.abc import Iterable, Sequence

from readlist.model.identifiers import KINDS, Identity, key_identity
from readlist.store import queries
from readlist.store.connection import Database


def fingerprints(database: Database, ids: Iterable[int]) -> dict[int, list[str]]:
    """Return what each paper is known by. Papers can share a title, so that is the last resort."""

    def values(identities: list[Identity], *kinds: str) -> list[str]:
        return sorted({identity.value for identity in identities if identity.kind in kinds})

    return {
        paper: values(known, "record", "abstract") or values(known, "title", "headline")
        for paper, known in queries.identities_of(database, ids).items()
    }


def papers_meant(
    database: Database, written: Sequence[tuple[str, Sequence[str]]]
) -> list[int | None]:
    """Return the paper, even a deleted one, for each key that was written with fingerprints."""
    wanted = [key_identity(key) for key, _ in written]
    wanted += [Identity("record", value) for _, values in written for value in values]
    found = queries.owners(database, wanted)
    alive = queries.existing(database, {paper for papers in found.values() for paper in papers})

    def meant(key: str, values: Sequence[str]) -> int | None:
        by_key = set(found.get(key_identity(key), ()))
        owners = [
            {paper for kind in KINDS for paper in found.get(Identity(kind, value), ())}
            for value in values
        ] or [by_key]
        # An undo can take some fingerprints away, or share them out between two papers.
        candidates = set.intersection(*owners) or by_key & set.union(*owners)
        return max(candidates, key=lambda paper: (paper in by_key, paper in alive), default=None)

    return [meant(key, values) for key, values in written]
