"""Downloads papers as parsed files, which are then imported or matched like any other."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from readlist.library.importer.files import ParsedFile
from readlist.model import references
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress
from readlist.readers.parsing import Parsed
from readlist.sources import catalogue, papers, proceedings
from readlist.sources.web import Web
from readlist.text.display import counted


def as_file(name: str, parsed: Parsed) -> ParsedFile:
    parsed.file = name
    works = (draft.work for draft in parsed.drafts)
    headlines = "\n".join(f"{work.headline}{work.events or ''}" for work in works)
    return ParsedFile(name, hashlib.sha256(headlines.encode()).hexdigest(), "online", parsed)


def venue(name: str, progress: Progress) -> ParsedFile:
    target = catalogue.target_named(name)
    with Web(progress) as web:
        found = proceedings.fetch(web, target)
    label = f"{target.label} from {found.source}"
    found.parsed.problems = [replace(problem, file=label) for problem in found.parsed.problems]
    lacking = "" if found.has_abstracts else ", which has no abstracts for it"
    remarks = (*found.failures, f"Fetched {label}{lacking}.")
    return replace(as_file(label, found.parsed), asked_for="venue", remarks=remarks)


def by_reference(texts: Sequence[str], progress: Progress) -> ParsedFile:
    named = references.split(" ".join(texts))
    with Web(progress) as web:
        parsed = papers.look_up(web, named)
    if not parsed.drafts:
        problems = "\n".join(f"{problem}." for problem in parsed.problems)
        raise ReadlistError(problems or "Name a paper to add.")
    name = named[0] if len(named) == 1 else counted(len(named), "link")
    return replace(as_file(name, parsed), asked_for="papers")


def if_online(text: str, progress: Progress) -> ParsedFile | None:
    """Download what the text names, if it is a venue or only links and identifiers."""
    if catalogue.names_a_target(text):
        return venue(text, progress)
    named = references.split(text)
    if named and all(map(references.reference_in, named)):
        return by_reference(named, progress)
    return None
