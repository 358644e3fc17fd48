"""Imports files, all in one step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from readlist.library.import_plan import Plan, make_plan, prepare
from readlist.library.intake import ImportOptions, ReadFile
from readlist.library.marks import tag_name
from readlist.library.session import Database, step
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, quiet
from readlist.model.work import Problem
from readlist.text.controls import counted


@dataclass(frozen=True)
class ImportReport:
    """Every record is counted once, or named in `problems`."""

    added: int
    updated: int
    unchanged: int
    keys: list[str]
    """Of every paper that the files hold, new or not, in their order."""
    problems: list[Problem]


@dataclass(frozen=True)
class Imported:
    report: ImportReport
    notices: list[Problem]
    left_deleted: int
    """Papers that the user had deleted, and that stay so. They count as unchanged."""
    sources: list[int] = field(default_factory=list)

    @property
    def summary(self) -> str:
        report = self.report
        parts = [f"{counted(report.added, 'paper')} added"]
        parts += [f"{report.updated:,} updated"] if report.updated else []
        known = report.unchanged - self.left_deleted
        parts += [f"{known:,} already here"] if known else []
        parts += (
            [f"{self.left_deleted:,} that you had deleted left out"] if self.left_deleted else []
        )
        parts += (
            [f"{counted(len(report.problems), 'record')} not readable"] if report.problems else []
        )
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
    files: Sequence[ReadFile],
    options: ImportOptions,
    progress: Progress = quiet,
) -> Imported:
    options = replace(options, tags=tuple(map(tag_name, options.tags)))
    problems = [problem for file in files for problem in file.reading.problems]
    if problems and options.strict:
        raise StrictImportError(problems)
    records = prepare(
        database, [draft for file in files for draft in file.reading.drafts], progress
    )
    if options.dry_run:
        with database.snapshot():
            return _result(make_plan(database, records, options), files, problems, [])
    with step(database, progress) as writer:
        plan = make_plan(database, records, options)
        fresh = [entry for entry in plan.papers.values() if entry.id not in plan.stored]
        writer.add_papers(fresh)
        writer.update_papers(
            (
                (plan.stored[paper], entry)
                for paper, entry in plan.papers.items()
                if paper in plan.stored
            ),
            "imported",
        )
        writer.remember(plan.identities)
        for tag in options.tags:
            writer.add_tag(tag, plan.papers)
        outcomes = iter(plan.outcomes)
        sources = []
        for file in files:
            brought = [
                paper
                for paper, _ in islice(outcomes, len(file.reading.drafts))
                if paper in plan.papers
            ]
            sources.append(writer.add_source(file.name, file.digest, file.format, brought))
        names = (
            ", ".join(file.name for file in files)
            if len(files) < 4
            else counted(len(files), "file")
        )
        writer.label, writer.kind = f"import {names} ({counted(len(fresh), 'new paper')})", "import"
        writer.focus = fresh[0].id if fresh else None
    return _result(plan, files, problems, sources)


def _result(
    plan: Plan, files: Sequence[ReadFile], problems: list[Problem], sources: list[int]
) -> Imported:
    counts = Counter(outcome for _, outcome in plan.outcomes)
    report = ImportReport(
        added=counts["added"],
        updated=counts["updated"],
        unchanged=counts["unchanged"] + counts["deleted"],
        keys=[entry.key for entry in plan.papers.values()],
        problems=problems,
    )
    notices = [notice for file in files for notice in file.reading.notices]
    return Imported(report, notices, counts["deleted"], sources)
