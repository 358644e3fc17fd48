"""Imports parsed files as one step, and reports the result."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from readlist.library.importer.files import ImportOptions, ParsedFile
from readlist.library.importer.plan import Plan, make_plan, prepare
from readlist.library.matching import title_search
from readlist.library.matching.matcher import Incoming
from readlist.library.papers.marks import tag_name
from readlist.library.pdfs.linking import with_linked
from readlist.library.steps import step
from readlist.model.entry import Entry
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, no_progress
from readlist.model.work import Decided, Problem
from readlist.readers.parsing import Parsed
from readlist.store import queries
from readlist.store.connection import Database, now
from readlist.text.display import counted, shorten

if TYPE_CHECKING:
    from readlist.store.writing.writer import Writer


@dataclass(frozen=True)
class ImportReport:
    """The result of an import. Every record is counted once, or named in `problems`."""

    added: int
    updated: int
    unchanged: int
    keys: list[str]
    """The keys of all the papers in the files, new or not, in their order."""
    problems: list[Problem]
    conflicts: list[Problem] = field(default_factory=list)
    """The points on which a JSON export and the library disagreed."""


@dataclass(frozen=True)
class Imported:
    report: ImportReport
    notices: list[Problem]
    left_deleted: int
    """The number of papers that stay deleted. The report has them as unchanged."""
    file_ids: list[int] = field(default_factory=list)
    untitled: int = 0
    lookalikes: int = 0
    """The number of new papers that may be duplicates."""
    untitled_beside_titles: int = 0
    """The number of untitled papers in the venues that got bare titles."""
    remarks: list[str] = field(default_factory=list)
    """Where a download came from, what became of PDFs, and what another program held."""
    waiting: list[title_search.Finding] = field(default_factory=list)
    """The fetched titles that were held back for review. The report has them as unchanged."""

    @property
    def summary(self) -> str:
        report = self.report
        parts = [f"{counted(report.added, 'paper')} added"]
        parts += [f"{report.updated:,} updated"] if report.updated else []
        known = report.unchanged - self.left_deleted
        parts += [f"{known:,} already here"] if known else []
        if self.left_deleted:
            parts.append(f"{self.left_deleted:,} that you had deleted left out")
        if report.problems:
            parts.append(f"{counted(len(report.problems), 'record')} not readable")
        return ", ".join(parts)


class StrictImportError(ReadlistError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(
            "Nothing was imported, "
            f"as {counted(len(problems), 'record has', 'records have')} a problem."
        )
        self.problems = problems


def import_files(
    database: Database,
    files: Sequence[ParsedFile],
    options: ImportOptions,
    progress: Progress = no_progress,
) -> Imported:
    options = replace(options, tags=tuple(map(tag_name, options.tags)))
    asked_for = {file.asked_for for file in files}
    if asked_for == {"papers"}:
        # A paper that is asked for by name is wanted, even if it was once deleted.
        options = replace(options, restore_deleted=True)
    if asked_for != {"venue"}:
        return _import(database, files, options, progress)
    # Importing a title that probably belongs to an untitled paper would double that paper.
    drafts = [draft for file in files for draft in file.parsed.drafts]
    waiting = title_search.likely_guesses(database, [draft.work for draft in drafts], progress)
    held = {finding.candidates[0].work.title for finding in waiting}
    imported = _import(database, [_without(file, held) for file in files], options, progress)
    unchanged = imported.report.unchanged + sum(draft.work.title in held for draft in drafts)
    report = replace(imported.report, unchanged=unchanged)
    return replace(imported, report=report, waiting=waiting, untitled_beside_titles=0)


def _without(file: ParsedFile, titles: set[str | None]) -> ParsedFile:
    drafts = [draft for draft in file.parsed.drafts if draft.work.title not in titles]
    return replace(file, parsed=replace(file.parsed, drafts=drafts))


def _import(
    database: Database, files: Sequence[ParsedFile], options: ImportOptions, progress: Progress
) -> Imported:
    problems = [problem for file in files for problem in file.parsed.problems]
    if problems and options.strict:
        raise StrictImportError(problems)
    records = prepare(database, [draft for file in files for draft in file.parsed.drafts], progress)
    pdfs = _recognise_pdfs(database, files, records)
    if options.dry_run:
        with database.snapshot():
            return _result(database, make_plan(database, records, options), files, [])
    with step(database, progress) as writer:
        plan = make_plan(database, records, options)
        _copy_pdfs(database, plan, pdfs)
        fresh = _store_papers(writer, plan)
        _store_lists(
            database, writer, plan, [name for file in files for name in file.parsed.groups]
        )
        outcomes = iter(plan.outcomes)
        file_ids = []
        for file in files:
            drafts = file.parsed.drafts
            brought = [
                (draft.key, paper)
                for draft, (paper, _) in zip(drafts, outcomes, strict=False)
                if paper in plan.papers
            ]
            ids = [paper for _, paper in brought]
            if file.feed:
                writer.add_to_feed(file.feed, ids)
                # Most of an update repeats the last one, and need not be recorded again.
                ids = [paper for paper in ids if paper not in plan.stored]
            if ids or not file.feed:
                file_ids.append(writer.add_imported_file(file.name, file.digest, file.format, ids))
            by_key = dict(brought)
            for name, keys in file.parsed.lists.items():
                listed = [by_key[key] for key in keys if key in by_key]
                writer.set_list(name, [*queries.list_members(database, name), *listed])
            _store_collections(database, writer, file.parsed)
        names = ", ".join(file.name for file in files)
        names = names if len(files) < 4 else counted(len(files), "file")
        writer.label = f"import {names} ({counted(len(fresh), 'new paper')})"
        writer.kind = "background" if options.in_background else "import"
        writer.focus = fresh[0].id if fresh else None
    return _result(database, plan, files, file_ids)


def _recognise_pdfs(
    database: Database, files: Sequence[ParsedFile], records: Sequence[Incoming]
) -> dict[int, ParsedFile]:
    """Find the paper of each PDF, and return the PDFs by the index of their record."""
    origins = (file for file in files for _ in file.parsed.drafts)
    pdfs = {index: file for index, file in enumerate(origins) if file.format == "pdf"}
    for index, file in pdfs.items():
        from readlist.library.importer.pdf_files import recognise

        if remark := recognise(database, records[index], file.first_page):
            file.parsed.notice(None, remark)
    return pdfs


def _copy_pdfs(database: Database, plan: Plan, pdfs: dict[int, ParsedFile]) -> None:
    """Replace each imported PDF with a copy in the library's folder. Supplements come last."""
    from readlist.library.pdfs import folder

    for index, file in pdfs.items():
        (source,) = file.parsed.drafts[0].files
        entry = plan.papers.get(paper := plan.outcomes[index][0])
        was_linked = paper in plan.stored and source in plan.stored[paper].files
        if entry and source in entry.files and not was_linked:
            name = f"{entry.key}-supp" if file.is_supplement else entry.key
            copy = folder.copy(database.pdf_folder, name, Path(source))
            others = entry.with_files(other for other in entry.files if other != source)
            plan.papers[paper] = with_linked(others, [copy], database.locate)


def _store_collections(database: Database, writer: "Writer", parsed: Parsed) -> None:
    """Add the interests and the saved searches that the library lacks."""
    held = set(map(str.casefold, queries.interests(database)))
    writer.add_interests(parsed.interests)
    for text in parsed.paused_interests:
        if text.casefold() not in held:
            writer.pause_interest(text, True)
    held = set(map(str.casefold, queries.saved_searches(database)))
    for name, query in parsed.searches.items():
        if name.casefold() not in held:
            writer.save_search(name, query)


def _store_papers(writer: "Writer", plan: Plan) -> list[Entry]:
    """Store the planned papers, and return the new ones."""
    fresh = [entry for entry in plan.papers.values() if entry.id not in plan.stored]
    writer.save_papers(
        [entry for entry in plan.papers.values() if entry != plan.stored.get(entry.id)], None
    )
    writer.add_identities(plan.identities)
    histories = dict(plan.histories)
    for paper, entry in plan.papers.items():
        before = plan.stored.get(paper)
        if entry.status != (before.status if before else "inbox"):
            histories.setdefault(
                paper, [Decided(entry.status, "imported", now(), len(plan.papers))]
            )
    writer.log_triage(histories)
    for tag, (added, removed) in _memberships(plan, "tags").items():
        writer.remove_tag(tag, removed)
        writer.add_tag(tag, added)
    return fresh


def _memberships(plan: Plan, kind: str) -> dict[str, tuple[list[int], set[int]]]:
    """Return the papers that join and those that leave each of the "tags" or "lists"."""
    changes: dict[str, tuple[list[int], set[int]]] = defaultdict(lambda: ([], set()))
    for paper, entry in plan.papers.items():
        old, new = getattr(plan.stored.get(paper), kind, ()), getattr(entry, kind)
        for name in (name for name in new if name not in old):
            changes[name][0].append(paper)
        for name in (name for name in old if name not in new):
            changes[name][1].add(paper)
    return changes


def _store_lists(database: Database, writer: "Writer", plan: Plan, names: Sequence[str]) -> None:
    """`names` has the other program's lists in order. Empty ones are made the first time only."""
    changes = _memberships(plan, "lists")
    for name in dict.fromkeys([*names, *changes]):
        if name in changes or not plan.arrival.is_repeat:
            added, removed = changes[name]
            held = (paper for paper in queries.list_members(database, name) if paper not in removed)
            if (members := [*held, *added]) or name in names:
                writer.set_list(name, members)
            else:
                writer.delete_list(name)


def _on_files(plan: Plan, files: Sequence[ParsedFile]) -> Iterator[str]:
    """Say which paper each imported PDF went to, and how many linked ones are missing."""
    origins = (file for file in files for _ in file.parsed.drafts)
    for file, (paper, outcome) in zip(origins, plan.outcomes, strict=True):
        if file.format == "pdf" and (entry := plan.papers.get(paper)):
            new = "new paper " if outcome == "added" else ""
            yield f"{file.parsed.file} → {new}{entry.key}: {shorten(entry.work.headline, 70)}"
    linked = {path for file in files for draft in file.parsed.drafts for path in draft.files}
    held = (path for entry in plan.papers.values() for path in entry.files if path in linked)
    if missing := sum(not plan.arrival.locate(path) for path in held):
        yield (
            f"{counted(missing, 'linked PDF is', 'linked PDFs are')} missing. “readlist doctor” "
            "names them, and “readlist pdf locate FOLDER” finds those that have moved."
        )


def _result(
    database: Database, plan: Plan, files: Sequence[ParsedFile], file_ids: list[int]
) -> Imported:
    counts = Counter(outcome for _, outcome in plan.outcomes)
    drafts = [(file.parsed.file, draft) for file in files for draft in file.parsed.drafts]

    def remark(index: int, text: str) -> Problem:
        name, draft = drafts[index]
        return Problem(name, draft.line, f"{plan.papers[plan.outcomes[index][0]].key}: {text}")

    report = ImportReport(
        added=counts["added"],
        updated=counts["updated"],
        unchanged=counts["unchanged"] + counts["deleted"],
        keys=[entry.key for entry in plan.papers.values()],
        problems=[problem for file in files for problem in file.parsed.problems],
        conflicts=[remark(index, text) for index, text in plan.conflicts],
    )
    notices = [notice for file in files for notice in file.parsed.notices]
    notices += [
        remark(index, f"this is its key, as “{drafts[index][1].key}” is taken or not usable")
        for index in plan.renamed
    ]
    notices += [
        remark(index, f"it keeps this key, and can also be cited as “{drafts[index][1].key}”")
        for index in plan.aliased
    ]
    fresh = [entry.work for entry in plan.papers.values() if entry.id not in plan.stored]
    bare = {(work.venue, work.year) for work in fresh if work.title and not work.abstract}
    return Imported(
        report,
        notices,
        counts["deleted"],
        file_ids,
        untitled=sum(not work.title for work in fresh),
        lookalikes=plan.lookalikes,
        remarks=[*(text for file in files for text in file.remarks), *_on_files(plan, files)],
        untitled_beside_titles=sum(
            queries.untitled_in(database, venue, year) for venue, year in bare if venue
        ),
    )
