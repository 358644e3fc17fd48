"""Edits a paper's fields. Typed text is taken literally, and no import overwrites it."""

from collections.abc import Mapping
from dataclasses import replace

from readlist.library.papers import keys
from readlist.library.papers.lookup import all_of
from readlist.library.steps import name_step, step
from readlist.model import identifiers, venues
from readlist.model.entry import Entry
from readlist.model.errors import ReadlistError
from readlist.model.fields import BLANK, FIELDS
from readlist.model.work import Work
from readlist.store import queries
from readlist.store.connection import Database
from readlist.text import links
from readlist.text.display import one_line, printable

EDITABLE = ("key", *(name for name, field in FIELDS.items() if field.is_editable))


def field_texts(entry: Entry) -> dict[str, str]:
    """Return each field as the text that `edit` takes. The abstract, being long, comes last."""
    texts = {name: FIELDS[name].text(entry.work) for name in EDITABLE[1:]}
    abstract = texts.pop("abstract")
    return texts | {"key": entry.key, "abstract": abstract}


def edit(database: Database, paper_id: int, changes: Mapping[str, str]) -> Entry:
    with step(database) as writer:
        (before,) = all_of(database, [paper_id])
        after = before
        for name, text in changes.items():
            after = (
                _with_key(database, after, text.strip())
                if name == "key"
                else _with(after, name, text)
            )
        after = replace(after, work=_with_derived_fields(after, before.work))
        name_step(writer, f"edit {', '.join(changes)} of {{}}", [before])
        writer.save_papers([after])
        writer.add_identities(
            {
                paper_id: [
                    identifiers.key_identity(after.key),
                    *identifiers.identities(after.work, after.guessed),
                ]
            }
        )
    return after


def _with_key(database: Database, entry: Entry, key: str) -> Entry:
    if not keys.is_usable(key):
        raise ReadlistError(
            f"key: “{one_line(key)}” may hold only ASCII letters, digits and _ : . / + -"
        )
    identity = identifiers.key_identity(key)
    owners = queries.owners(database, [identity]).get(identity, [])
    if queries.existing(database, owners) - {entry.id}:
        raise ReadlistError(f"key: “{key}” belongs to another paper.")
    return (
        entry
        if key == entry.key
        else replace(entry, key=key, origins={**entry.origins, "key": "edited"})
    )


def _with(entry: Entry, name: str, text: str) -> Entry:
    if name not in EDITABLE:
        raise ReadlistError(f"There is no field “{name}”; use one of {', '.join(EDITABLE)}.")
    text, kind = (
        printable(text).strip() if name == "abstract" else one_line(text),
        FIELDS[name].kind,
    )
    value = kind.parse(text) if text else getattr(BLANK, name)
    if text and value is None:
        raise ReadlistError(f"{name}: “{text}” is not {kind.expected}.")
    work = entry.work
    if value == getattr(work, name) and entry.origins.get(name) != "guessed":
        return entry
    if name == "title" and value == work.title:
        return entry.confirmed()
    changes = {name: value}
    if name == "venue":
        changes["venue_full"] = venues.full_name_to_keep(text, value)
    elif name in ("title", "abstract") and name not in entry.origins:
        changes[f"{name}_source"] = getattr(work, f"{name}_source") or getattr(work, name)
    return replace(entry, work=replace(work, **changes), origins={**entry.origins, name: "edited"})


def _with_derived_fields(entry: Entry, before: Work) -> Work:
    """Update the code link, the type and the headline after an edit."""
    work = entry.work
    if work.abstract != before.abstract and "code_url" not in entry.origins:
        work = replace(work, code_url=work.code_url or links.code_link(work.abstract or ""))
    if work.title:
        if not before.title and "type" not in entry.origins:
            work = work.published_at(work.venue, work.year)
        return replace(work, derived_headline=None)
    if work.derived_headline and work.abstract == before.abstract:
        return work
    if not work.abstract:
        raise ReadlistError("A paper needs a title or an abstract.")
    from readlist.text.headlines import derive

    return replace(work, derived_headline=derive(work.abstract).text)
