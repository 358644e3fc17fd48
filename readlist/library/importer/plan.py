"""Works out what an import would change, without changing anything."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from readlist.desktop import cores
from readlist.library.importer import moving
from readlist.library.importer.files import ImportOptions
from readlist.library.matching import merging
from readlist.library.matching.matcher import Incoming, Match, Matcher, find_revisions
from readlist.library.papers import keys
from readlist.library.pdfs.linking import with_linked
from readlist.model.entry import UNQUEUED, Entry
from readlist.model.identifiers import KINDS, Identity, key_identity, record_identities
from readlist.model.progress import Progress, tracked
from readlist.model.work import Decided, Draft, Marks
from readlist.store import queries
from readlist.store.connection import Database, now
from readlist.text.headlines import Headline, derive

_NO_MARKS = Marks()
Outcome = Literal["added", "updated", "unchanged", "deleted"]


@dataclass
class Plan:
    stored: dict[int, Entry]
    """The matched papers, as they are stored now."""
    arrival: moving.Arrival
    papers: dict[int, Entry] = field(default_factory=dict)
    """The papers as they will be, new ones included."""
    identities: dict[int, list[Identity]] = field(default_factory=dict)
    histories: dict[int, Sequence[Decided]] = field(default_factory=dict)
    outcomes: list[tuple[int, Outcome]] = field(default_factory=list)
    """The paper and the outcome of each record."""
    conflicts: list[tuple[int, str]] = field(default_factory=list)
    """A record's index and a message, for each conflict."""
    renamed: list[int] = field(default_factory=list)
    """The records whose own key could not be kept."""
    aliased: list[int] = field(default_factory=list)
    """The records of another program that gave a second key to a paper that was here."""
    lookalikes: int = 0


def prepare(database: Database, drafts: Sequence[Draft], progress: Progress) -> list[Incoming]:
    records = [
        Incoming(draft, _identities(draft)) for draft in tracked(drafts, "Comparing", progress, 500)
    ]
    untitled = [record for record in records if not record.draft.work.headline]
    known = queries.owners(
        database, (identity for record in untitled for identity in record.identities)
    )
    fresh = [
        record
        for record in untitled
        if not any(identity in known for identity in record.identities)
    ]
    abstracts = [record.draft.work.abstract or "" for record in fresh]
    headlines = cores.mapped(derive, abstracts, "Writing headlines", progress)
    for record, headline in zip(fresh, headlines, strict=True):
        _give_headline(record, headline)
    with database.snapshot():
        find_revisions(database, records)
    return records


def _identities(draft: Draft) -> list[Identity]:
    marks = draft.marks or Marks()
    guessed = [name for name, origin in marks.origins.items() if origin == "guessed"]
    carried = (
        Identity(kind, value)
        for name, value in marks.identities
        for kind in KINDS
        if kind == name != "key"
    )
    return list(dict.fromkeys([*record_identities(draft.work, guessed), *carried]))


def _give_headline(record: Incoming, headline: Headline) -> None:
    work = replace(record.draft.work, derived_headline=headline.text)
    record.draft, record.method_name = (
        replace(record.draft, work=work),
        " ".join(headline.key_words),
    )
    record.identities = _identities(record.draft)


def make_plan(database: Database, records: Sequence[Incoming], options: ImportOptions) -> Plan:
    matcher = Matcher(database, records)
    is_repeat = any(entry.brought for entry in matcher.stored.values())
    plan = Plan(matcher.stored, moving.Arrival(database, options.mark, is_repeat=is_repeat))
    next_id, added = queries.next_id(database, "paper"), now()
    requests: dict[int, keys.KeyRequest] = {}
    for record in records:
        revises = record.revises
        if revises is not None and revises < 0:
            revises = plan.outcomes[~revises][0]
        match = matcher.match(record, plan.papers, revises)
        paper = match.paper
        outcome: Outcome
        if paper is not None and (before := plan.papers.get(paper) or plan.stored.get(paper)):
            after = merging.with_tags(_updated(before, record, match, plan), options.tags)
            after, outcome = (before, "unchanged") if after == before else (after, "updated")
        elif paper is not None and not options.restore_deleted:
            plan.outcomes.append((paper, "deleted"))
            continue
        else:
            former = None if paper is None else _former_key(database, paper, record.draft.key)
            paper, next_id = (next_id, next_id + 1) if paper is None else (paper, next_id)
            before, outcome = None, "added"
            after = merging.with_tags(_new(record, paper, former or "", added, plan), options.tags)
            if options.mark and (after.status == "inbox" or _marks_of(record).source):
                queue = UNQUEUED if options.mark == "keep" else None
                after = replace(after, status=options.mark, queue=queue)
            if former is None:
                requests[paper] = keys.request(after.work, record.draft.key, record.method_name)
            plan.lookalikes += match.has_lookalike
        plan.papers[paper] = after
        marks = record.draft.marks
        if marks and marks.history and (before is None or before.status != after.status):
            plan.histories[paper] = marks.history
        # A record that matched only a guessed title must not confirm that guess.
        if before is None or not after.is_guessed or "abstract" in match.shared:
            matcher.add(paper, record.identities)
            plan.identities.setdefault(paper, []).extend(record.identities)
        plan.outcomes.append((paper, outcome))
    _assign_keys(database, plan, records, requests)
    return plan


def _as_entry(record: Incoming, paper_id: int, key: str, added: str) -> Entry:
    if not record.draft.work.headline:
        _give_headline(record, derive(record.draft.work.abstract or ""))
    marks = record.draft.marks
    entry = Entry(id=paper_id, key=key, work=record.draft.work, added=added)
    if marks is None:
        return entry
    return replace(
        merging.with_tags(entry, marks.tags),
        added=marks.added or added,
        status=cast(Any, marks.status),
        starred=marks.starred,
        read=marks.read,
        read_on=marks.read_on,
        queue=marks.queue if marks.travels or marks.status != "keep" else UNQUEUED,
        note=marks.note,
        imported_highlights=marks.highlights,
        brought=marks.brought,
        origins=cast(Any, marks.origins),
    )


def _marks_of(record: Incoming) -> Marks:
    return record.draft.marks or _NO_MARKS


def _new(record: Incoming, paper_id: int, key: str, added: str, plan: Plan) -> Entry:
    entry = _as_entry(record, paper_id, key, added)
    if _marks_of(record).source:
        entry = replace(entry, note="", tags=(), imported_highlights=())
    return _with_attachments(entry, record, plan)


def _updated(before: Entry, record: Incoming, match: Match, plan: Plan) -> Entry:
    marks = _marks_of(record)
    is_known = marks.is_mirror and marks.source in before.brought
    after = before if is_known else _filled(before, record, match, plan)
    return _with_attachments(after, record, plan)


def _with_attachments(entry: Entry, record: Incoming, plan: Plan) -> Entry:
    """Add the record's files, and the marks that another program keeps with it."""
    if (marks := _marks_of(record)).source:
        return moving.brought_in(entry, record.draft, marks, plan.arrival)
    files = record.draft.files
    return with_linked(entry, files, plan.arrival.locate) if files else entry


def _filled(before: Entry, record: Incoming, match: Match, plan: Plan) -> Entry:
    work, marks = record.draft.work, _marks_of(record)
    if marks.travels:
        theirs = _as_entry(record, before.id, before.key, before.added)
        plan.conflicts += [(len(plan.outcomes), text) for text in merging.conflicts(before, theirs)]
        return merging.joined(before, theirs)
    if before.is_guessed:
        if not (work.title and "abstract" in match.shared):
            return before
        before = merging.without_guess(before)
    is_from_page = "page" in marks.origins.values()
    return (merging.filled_from_page if is_from_page else merging.filled)(before, work)


def _assign_keys(
    database: Database,
    plan: Plan,
    records: Sequence[Incoming],
    requests: dict[int, keys.KeyRequest],
) -> None:
    for paper, key in zip(requests, keys.assign(database, list(requests.values())), strict=True):
        plan.papers[paper] = replace(plan.papers[paper], key=key)
    taken = {key_identity(entry.key) for entry in plan.papers.values()}
    # A manuscript may cite the file's own key for a paper, so that key becomes an alias.
    aliases: dict[Identity, int] = {}
    for index, (record, (paper, outcome)) in enumerate(zip(records, plan.outcomes, strict=True)):
        given, marks = record.draft.key, record.draft.marks
        if outcome == "deleted":
            continue
        if outcome == "added" and given and given != plan.papers[paper].key:
            plan.renamed.append(index)
        former = [value for kind, value in marks.identities if kind == "key"] if marks else []
        for alias in map(key_identity, filter(None, [*former, given])):
            if alias not in taken:
                aliases.setdefault(alias, index)
    owned = queries.owners(database, aliases)
    for alias, index in aliases.items():
        if alias not in owned:
            paper, outcome = plan.outcomes[index]
            plan.identities.setdefault(paper, []).append(alias)
            if outcome != "added" and _marks_of(records[index]).source:
                plan.aliased.append(index)
    for paper in requests:
        plan.identities[paper].append(key_identity(plan.papers[paper].key))


def _former_key(database: Database, paper_id: int, given: str | None) -> str | None:
    """Return a deleted paper's last key, unless another paper has it now."""
    former = [
        identity
        for identity in queries.identities_of(database, [paper_id])[paper_id]
        if identity.kind == "key"
    ]
    for identity in reversed(former):
        key = given if given and key_identity(given) == identity else identity.value
        if keys.is_usable(key) and not queries.existing(
            database, queries.owners(database, [identity])[identity]
        ):
            return key
    return None
