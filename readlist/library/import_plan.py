"""Works out what an import would do, without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from readlist.library import keys
from readlist.library.intake import ImportOptions
from readlist.library.recognising import Recogniser
from readlist.model.entry import Entry
from readlist.model.identifiers import Identity, identities, key_identity
from readlist.model.progress import Progress, tracked
from readlist.model.work import Draft, Work
from readlist.store import reading
from readlist.store.database import Database, now
from readlist.text.headlines import Headline, derive

Outcome = Literal["added", "updated", "unchanged", "deleted"]

_FILLABLE = ("venue", "year", "code_url")


@dataclass(slots=True)
class Record:
    """A draft, with what is slow to work out done before the library is locked."""

    draft: Draft
    identities: list[Identity]
    headline: Headline | None = None


@dataclass
class Plan:
    stored: dict[int, Entry]
    """The papers that the import touches, as they are."""
    papers: dict[int, Entry] = field(default_factory=dict)
    """As they will be, new ones included."""
    identities: dict[int, list[Identity]] = field(default_factory=dict)
    outcomes: list[tuple[int, Outcome]] = field(default_factory=list)
    """One for each record."""


def prepare(database: Database, drafts: Sequence[Draft], progress: Progress) -> list[Record]:
    records = [Record(draft, list(identities(draft.work))) for draft in drafts]
    known = reading.owners(database, (one for record in records for one in record.identities))
    fresh = [
        record
        for record in records
        if not record.draft.work.title and not any(one in known for one in record.identities)
    ]
    for record in tracked(fresh, "Writing headlines", progress):
        record.headline = derive(record.draft.work.abstract or "")
    return records


def make_plan(database: Database, records: Sequence[Record], options: ImportOptions) -> Plan:
    recogniser = Recogniser(database, (one for record in records for one in record.identities))
    stored = {entry.id: entry for entry in reading.entries(database, sorted(recogniser.candidates))}
    plan = Plan(stored)
    next_id = reading.next_id(database, "paper")
    wishes: dict[int, tuple[str, bool, Work]] = {}
    added = now()
    for record in records:
        matches = recogniser.match(record.identities)
        paper_id = next((one for one in matches if one in stored or one in plan.papers), None)
        outcome: Outcome
        if paper_id is not None:
            before = plan.papers.get(paper_id) or stored[paper_id]
            after = plan.papers[paper_id] = _tagged(_filled(before, record.draft.work), options)
            outcome = "unchanged" if after == before else "updated"
        elif matches and not options.restore_deleted:
            plan.outcomes.append((matches[0], "deleted"))
            continue
        else:
            paper_id, outcome = matches[0] if matches else next_id, "added"
            next_id += not matches
            work, wish = _new_work(record)
            key = _former_key(database, paper_id) if matches else None
            if key is None:
                wishes[paper_id] = wish
            plan.papers[paper_id] = _tagged(
                Entry(id=paper_id, key=key or "", work=work, added=added), options
            )
        recogniser.learn(paper_id, record.identities)
        plan.identities.setdefault(paper_id, []).extend(record.identities)
        plan.outcomes.append((paper_id, outcome))
    for paper_id, key in zip(wishes, keys.assign(database, list(wishes.values())), strict=True):
        plan.papers[paper_id] = replace(plan.papers[paper_id], key=key)
        plan.identities[paper_id].append(key_identity(key))
    return plan


def _new_work(record: Record) -> tuple[Work, tuple[str, bool, Work]]:
    work, name = record.draft.work, None
    if not work.title:
        headline = record.headline or derive(work.abstract or "")
        work, name = replace(work, derived_headline=headline.text), headline.name
    given = record.draft.key
    if given and keys.is_usable(given):
        return work, (given, True, work)
    return work, (keys.stem(work, name), False, work)


def _former_key(database: Database, paper_id: int) -> str | None:
    """The last key of a deleted paper, unless the user has given it to another since."""
    former = [
        one for one in reading.identities_of(database, [paper_id])[paper_id] if one.kind == "key"
    ][-1:]
    owners = [paper for found in reading.owners(database, former).values() for paper in found]
    return former[0].value if former and not reading.existing(database, owners) else None


def _filled(entry: Entry, incoming: Work) -> Entry:
    missing = {
        name: getattr(incoming, name)
        for name in _FILLABLE
        if getattr(incoming, name) and not getattr(entry.work, name) and name not in entry.origins
    }
    return replace(entry, work=replace(entry.work, **missing)) if missing else entry


def _tagged(entry: Entry, options: ImportOptions) -> Entry:
    held = {tag.casefold() for tag in entry.tags}
    fresh = [tag for tag in options.tags if tag.casefold() not in held]
    return replace(entry, tags=(*entry.tags, *fresh)) if fresh else entry
