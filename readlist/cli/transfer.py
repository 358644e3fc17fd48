"""The `import` and `export` commands."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from readlist.cli.common import opened
from readlist.cli.output import print_json, progress_bar, tell
from readlist.desktop import clipboard
from readlist.library import exporting
from readlist.library.importing import Imported, ImportReport, StrictImportError, import_files
from readlist.library.intake import ImportOptions, read_file
from readlist.model.errors import ReadlistError
from readlist.model.work import Problem
from readlist.search.engine import Searcher
from readlist.search.parser import parse

_NOTICES_SHOWN = 10


def run_import(arguments: Namespace, names: Sequence[str], options: ImportOptions) -> Imported:
    with progress_bar() as progress:
        files = [read_file(name, options, progress) for name in names]
        with opened(arguments) as database:
            return import_files(database, files, options, progress)


def import_(arguments: Namespace) -> None:
    options = ImportOptions(
        venue=arguments.venue,
        year=arguments.year,
        tags=tuple(arguments.tag),
        format=arguments.format,
        dry_run=arguments.dry_run,
        strict=arguments.strict,
        restore_deleted=arguments.restore_deleted,
    )
    try:
        imported = run_import(arguments, arguments.files, options)
    except StrictImportError as error:
        _tell_all(error.problems)
        if arguments.json:
            print_json(ImportReport(0, 0, 0, [], error.problems))
        raise
    tell_remarks(imported)
    if arguments.json:
        print_json(imported.report)
    else:
        print(f"{'Dry run, nothing changed: ' if options.dry_run else ''}{imported.summary}.")


def _tell_all(problems: Sequence[Problem]) -> None:
    for problem in problems:
        tell(f"{problem}.")


def tell_remarks(imported: Imported) -> None:
    _tell_all(imported.report.problems)
    _tell_all(imported.notices[:_NOTICES_SHOWN])
    if rest := imported.notices[_NOTICES_SHOWN:]:
        tell(f"…and {len(rest):,} more such remarks.")
    if imported.left_deleted:
        tell(
            "To bring back the papers that you had deleted, use: readlist import --restore-deleted"
        )


def export(arguments: Namespace) -> None:
    if arguments.all and arguments.query:
        arguments.wrong_usage("give either QUERY or --all")
    query = parse(
        "" if arguments.all else " ".join(arguments.query).strip() or exporting.DEFAULT_QUERY
    )
    path = Path(arguments.output) if arguments.output not in (None, "-") else None
    by_suffix = exporting.for_file(path.name) if path else None
    request = exporting.Request(
        format=exporting.named(arguments.format or (by_suffix.name if by_suffix else "bibtex")),
        abstracts=arguments.abstracts,
        notes=arguments.notes,
        reading_list=query.reading_list,
    )
    with opened(arguments) as database, progress_bar() as progress:
        if path and exporting.would_overwrite(database, path) and not arguments.force:
            raise ReadlistError(f"{path}: the file exists; use --force to replace it.")
        result = exporting.export(
            database, Searcher(database).search(query, "list").ids, request, progress
        )
    if not result.count:
        why = (
            "No paper matches"
            if arguments.query or arguments.all
            else "No paper is kept yet (--all exports every paper)"
        )
        tell(f"{why}, so 0 papers were exported.")
        return
    _deliver(result, path, arguments.copy)
    for warning in result.warnings:
        tell(warning)


def _deliver(result: exporting.Export, path: Path | None, copy: bool) -> None:
    if path:
        exporting.save(result, path)
        tell(f"Exported {result.summary} to {path}.")
    if copy:
        terminal = next((stream for stream in (sys.stderr, sys.stdout) if stream.isatty()), None)
        copied = clipboard.copy(result.text, terminal.write if terminal else None)
        message = copied.describe(result.summary)
        if not (copied.confirmed or path):
            message += " To be sure, write a file with -o FILE."
            if not copied.sent_to_terminal:
                raise ReadlistError(message)
        tell(message)
    elif not path:
        sys.stdout.write(result.text)
        sys.stdout.flush()
        tell(f"Exported {result.summary}.")
