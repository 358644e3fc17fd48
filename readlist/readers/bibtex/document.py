"""Reads a BibTeX or BibLaTeX file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from readlist.model.citation_fields import TEX_MACROS, TEX_STRINGS
from readlist.model.progress import no_progress
from readlist.readers import limits
from readlist.readers.bibtex import groups
from readlist.readers.bibtex.entries import record_of
from readlist.readers.bibtex.inheritance import Parents, parent_keys
from readlist.readers.bibtex.syntax import NOT_ENTRIES, RawEntry, entries_in
from readlist.readers.parsing import InputFile, Parsed
from readlist.readers.tex_definitions import Definitions, TooMuchTextError

MARK = re.compile(
    r"(?m)^[ \t]*+@[ \t]*+(?:(?i:preamble)|[A-Za-z_]++(?=[ \t]*+[{(]\s*+"
    r"(?:[^,\n]{0,300}+\s*+(?:,|\w++\s*+=)|[\w:.-]++\s*+=)))[ \t]*+[{(]"
)
_VOLUMES = ("proceedings", "mvproceedings")
_NO_PAPERS = (*_VOLUMES, "xdata", "set", "ieeetranbstctl", "control")
_FROM_A_HEADER = "booktitle year date publisher series volume editor shortname".split()


def read(source: InputFile) -> Parsed:
    parsed = Parsed(source.name)
    definitions = Definitions() if source.definitions is None else source.definitions
    parents = Parents(replace(source, progress=no_progress).chunks, definitions)
    try:
        entries = entries_in(source.chunks(), definitions)
        has_comments = _add_entries(entries, parsed, definitions, parents)
    except TooMuchTextError as error:
        raise source.refusal(limits.TOO_MUCH_TEXT) from error
    groups.add_marks(parsed, source.text if has_comments else "")
    if definitions and not parsed.problems:
        parsed.empty_because = "it only defines @strings; name it before the file that uses them"
    return parsed


def _add_entries(
    entries: Iterable[RawEntry], parsed: Parsed, definitions: Definitions, parents: Parents
) -> bool:
    """Add the papers, and tell whether there was any @comment."""
    header: dict[str, str] = {}
    volumes: dict[str, str] = {}
    inherited_from: set[str] = set()
    has_comments = False
    for entry in entries:
        has_comments |= entry.type == "comment"
        if entry.type in NOT_ENTRIES:
            continue
        if entry.type in _NO_PAPERS and not entry.fault:
            # PMLR's header has no title, and alone says where the papers below it appeared.
            names = [] if "title" in entry.fields or entry.type == "xdata" else _FROM_A_HEADER
            header = {name: entry.fields[name] for name in names if name in entry.fields}
            if entry.type in _VOLUMES and "title" in entry.fields:
                volumes[entry.key.lower()] = entry.key
            continue
        if "crossref" in entry.fields or "xdata" in entry.fields:
            inherited_from.update(map(str.lower, parent_keys(entry)))
            parsed.remark("parents", (key for key in parent_keys(entry) if key not in parents))
            entry = parents.resolved(entry)
        if header and entry.type == "inproceedings" and "booktitle" not in entry.fields:
            entry.fields = header | entry.fields
        if parsed.add(entry.line, partial(record_of, entry, definitions)):
            _name_unresolved(parsed)
    parsed.remark("volumes", (key for lower, key in volumes.items() if lower not in inherited_from))
    return has_comments


def _name_unresolved(parsed: Parsed) -> None:
    if extra := parsed.drafts[-1].work.extra:
        parsed.remark("macros", (f"\\{name}" for name in extra.get(TEX_MACROS, "").split()))
        strings = extra.get(TEX_STRINGS, "").split()
        parsed.remark("strings", (string.partition("=")[2] for string in strings))
