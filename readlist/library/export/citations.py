"""Finds the papers that a manuscript cites."""

from pathlib import Path
from typing import NamedTuple

from readlist.library.papers import lookup
from readlist.readers.manuscript.formats import read_manuscript
from readlist.store.connection import Database
from readlist.text.display import counted


class Citations(NamedTuple):
    found: dict[str, int]
    """The paper for each cited key."""
    missing: list[str]
    """The keys that no paper has."""
    files: list[Path]
    """The manuscript's files, and the places where missing ones were expected."""
    unfollowed: list[str]
    """A message for each file or macro whose citations are unknown."""
    respelled: dict[str, str]
    """The first spelling of each key that is also cited in another case."""

    def lacking(self, main_file: Path) -> list[str]:
        """Return messages that name the keys in `missing`."""
        messages = []
        if not (self.found or self.missing):
            messages.append(f"{main_file}: it has no citation of LaTeX, Markdown or Typst.")
        if "*" in self.missing:
            messages.append(f"{main_file}: \\nocite{{*}} names no paper, so it adds none.")
        if keys := [key for key in self.missing if key != "*"]:
            lacking = counted(len(keys), "cited key is", "cited keys are")
            messages.append(f"{main_file}: {lacking} not in the library: {', '.join(keys)}")
        return messages + [
            f"{main_file}: “{key}” gets no entry, as it differs only in case from “{first}”."
            for key, first in self.respelled.items()
        ]


def citations(database: Database, main_file: Path) -> Citations:
    manuscript = read_manuscript(main_file)
    # BibTeX rejects two keys that differ only in case, so the first spelling is used.
    spellings: dict[str, str] = {}
    for key in manuscript.keys:
        spellings.setdefault(key.lower(), key)
    found = lookup.known_keys(database, spellings.values())
    missing = [key for key in spellings.values() if key not in found and manuscript.keys[key]]
    respelled = {key: first for key in manuscript.keys if (first := spellings[key.lower()]) != key}
    respelled = {key: first for key, first in respelled.items() if first in found}
    return Citations(found, missing, list(manuscript.files), manuscript.unfollowed, respelled)
