"""The view of a work that the citation formats share."""

from readlist.exporters.segments import segments
from readlist.model.citation_fields import (
    ENTRY_TYPE,
    ENTRY_TYPES,
    EXTRA_NAMES,
    UNKNOWN_THESIS,
    EntryType,
)
from readlist.model.entry import Entry
from readlist.model.fields import CUSTOM
from readlist.model.work import Work
from readlist.text.words import STOP_WORDS


def entry_type(work: Work) -> EntryType:
    exact = ENTRY_TYPES.get(work.extra.get(ENTRY_TYPE, ""))
    return exact if exact and exact.work_type == work.type else ENTRY_TYPES[work.type]


def container(work: Work) -> str | None:
    """Return the journal, proceedings or book in which the work appeared."""
    return None if entry_type(work).is_from_institution else work.cited_venue


def details(work: Work) -> dict[str, str]:
    """Return the extra fields as RIS and CSL want them, under their BibTeX names."""
    kind, get = entry_type(work), work.extra.get
    found = {name: get(name) or get(names.biblatex) for name, names in EXTRA_NAMES.items()}
    if kind.is_from_institution:
        found["publisher"] = work.cited_venue or found["publisher"]
    found["type"] = None if found["type"] == UNKNOWN_THESIS else found["type"] or kind.genre
    return {name: text for name, text in found.items() if text}


def own_fields(work: Work) -> dict[str, str]:
    """Return what RIS and CSL have no field for, so that an import can restore it."""
    fields = {field.name: field.text(work) for field in CUSTOM} | {"venue": work.venue}
    fields["untitled"] = None if work.title else "true"
    return {name: value for name, value in fields.items() if value}


def tagged_title(entry: Entry, *, with_case: bool) -> str:
    """Write the title with the tags that Zotero and pandoc read, or the headline in brackets."""
    work = entry.work
    if not (work.title and work.title_source):
        return work.title or f"[{work.headline}]"
    parts = []
    for segment in segments(entry.styled_title()):
        text = segment.text
        # CSL styles only raise letters, so the capitals that BibTeX braced need no protection.
        may_be_raised = any(word[0].islower() and word not in STOP_WORDS for word in text.split())
        if with_case and segment.protected and (may_be_raised or "nocase" in work.title_source):
            text = f'<span class="nocase">{text}</span>'
        parts.append(f"<i>{text}</i>" if segment.italic else text)
    return "".join(parts)
