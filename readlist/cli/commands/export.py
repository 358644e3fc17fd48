"""The commands that export papers, once or live."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from readlist.cli import parameters
from readlist.cli.context import library_path, opened
from readlist.cli.output import print_json, print_table, progress_bar, tell
from readlist.cli.parsing import Group
from readlist.exporters import registry
from readlist.model.errors import ReadlistError
from readlist.store.connection import Database
from readlist.text.display import counted

if TYPE_CHECKING:
    from readlist.library.export.exporter import Export, Request

commands = Group()
_FILE = click.Path(readable=False, path_type=Path)


@commands.command()
@parameters.query("The papers to export; the kept ones if not given.")
@click.option("--all", "everything", is_flag=True, help="Export every paper.")
@click.option("--cited", metavar="FILE", type=_FILE, help="Export what a .tex, .aux or .md cites.")
@click.option(
    "--format", type=click.Choice(list(registry.FORMATS)), help="Else by suffix, else bibtex."
)
@click.option("-o", "path", metavar="FILE", type=_FILE, help="Write to FILE; for notes, a folder.")
@parameters.force()
@click.option("--live", is_flag=True, help="Write FILE again whenever the result would change.")
@click.option("--copy", is_flag=True, help="Copy to the clipboard.")
@click.option("--abstracts", is_flag=True, help="Include the abstracts.")
@click.option("--notes/--no-notes", default=None, help="Include your notes, or leave them out.")
@click.option("--no-paths", is_flag=True, help="Leave out the paths of your local files.")
def export(
    query: str,
    everything: bool,
    cited: Path | None,
    format: str | None,
    path: Path | None,
    force: bool,
    live: bool,
    copy: bool,
    abstracts: bool,
    notes: bool | None,
    no_paths: bool,
) -> None:
    """Write a bibliography, a reading list, a web page or a folder of notes."""
    from readlist.library.export import exporter, target
    from readlist.library.export.live import start
    from readlist.search.searcher import Searcher

    if (choices := sum(map(bool, (everything, query, cited)))) > 1:
        raise click.UsageError("Give only one of QUERY, --all and --cited.")
    query = "" if everything else query.strip() or exporter.DEFAULT_QUERY
    parsed, path = parameters.parsed(query), None if path == Path("-") else path
    chosen = _format(format, path)
    if (live or chosen.is_folder) and (copy or not path):
        raise click.UsageError(f"{'--live' if live else '--format notes'} needs -o, and no --copy.")
    request = exporter.Request(
        format=chosen,
        abstracts=abstracts,
        notes=notes,
        paths=not no_paths,
        reading_list=parsed.reading_list,
    )
    with opened() as database, database.snapshot():
        if path and target.needs_consent(database, path, chosen, live=live) and not force:
            is_shared = live and chosen.name == "bibtex"
            effect = "add to it, and keep its other entries" if is_shared else "replace it"
            raise ReadlistError(f"{path}: the file exists; use --force to {effect}.")
        missing: list[str] = []
        if cited:
            found, missing = _cited(database, cited)
            ids, request = list(found.values()), replace(request, cited_as=list(found))
        else:
            ids = Searcher(database).search(parsed, "list").ids
        if live and path:
            with progress_bar() as progress:
                result = start(
                    database,
                    path,
                    request,
                    query=query,
                    cited=cited,
                    force=force,
                    progress=progress,
                )
            tell(f"Exported {result.summary} to {path}, which will be kept current.")
        elif ids:
            result = _write(database, ids, request, path, missing, copy)
        else:
            why = (
                "No paper matches"
                if choices
                else "No paper is kept yet (--all exports every paper)"
            )
            tell(f"{why}, so 0 papers were exported.")
            return
    for warning in result.warnings:
        tell(warning)


def _format(name: str | None, path: Path | None) -> registry.Format:
    by_suffix = registry.for_file(path.name) if path else None
    if path and path.suffix and not (name or by_suffix):
        tell(f"“{path.suffix}” names no format, so this is BibTeX; --format chooses another.")
    return registry.named(name or (by_suffix.name if by_suffix else "bibtex"))


def _cited(database: Database, manuscript: Path) -> tuple[dict[str, int], list[str]]:
    from readlist.library.export.citations import citations

    found, missing, _, unfollowed = citations(database, manuscript)
    for message in unfollowed:
        tell(message)
    if "*" in missing:
        tell(f"{manuscript}: \\nocite{{*}} names no paper, so it adds none.")
    if keys := [key for key in missing if key != "*"]:
        lacking = counted(len(keys), "cited key is", "cited keys are")
        tell(f"{manuscript}: {lacking} not in the library: {', '.join(keys)}")
    return found, missing


def _write(
    database: Database,
    ids: list[int],
    request: "Request",
    path: Path | None,
    missing: list[str],
    copy: bool,
) -> "Export":
    from readlist.library.export.exporter import Export
    from readlist.library.export.saving import save

    with progress_bar(shown=bool(path or copy) or not sys.stdout.isatty()) as progress:
        result = Export(database, ids, request, progress)
        carried = save(result, path, missing) if path else []
        text = (Export(database, ids, request) if path else result).text() if copy else ""
        if not (path or copy):
            sys.stdout.writelines(result.chunks())
            sys.stdout.flush()
    if path or not copy:
        tell(f"Exported {result.summary}{f' to {path}' if path else ''}.")
    if carried:
        tell(f"Kept the entries that only {path} has: {', '.join(carried)}")
    if copy:
        _copy(text, result.summary, is_saved=bool(path))
    return result


def _copy(text: str, what: str, *, is_saved: bool) -> None:
    from readlist.desktop import clipboard

    terminal = next((stream for stream in (sys.stderr, sys.stdout) if stream.isatty()), None)
    copied = clipboard.copy(text, terminal.write if terminal else None)
    message = copied.describe(what)
    if not (copied.confirmed or is_saved):
        message += " To be sure, write a file with -o FILE."
        if not copied.sent_to_terminal:
            raise ReadlistError(message)
    tell(message)


@commands.group("live", invoke_without_command=True)
@parameters.as_json("the live exports")
def live_(as_json: bool) -> None:
    """List the exports that are kept current."""
    from readlist.library.export import live_records

    if click.get_current_context().invoked_subcommand:
        return
    records = live_records.all_of(library_path())
    if as_json:
        print_json(
            [{"path": one.path, "format": one.format, "error": one.error} for one in records]
        )
    elif records:
        rows = ((one.format, one.path, one.error or one.warning or "current") for one in records)
        print_table(rows, wrap=True)
    else:
        tell("No export is live; add --live to an export.")


@live_.command()
def update() -> None:
    """Renew every live export now."""
    from readlist.library.export import live

    with opened() as database, progress_bar() as progress:
        records = live.renew_all(database, progress)
    for warning in filter(None, (record.warning for record in records)):
        tell(warning)
    if errors := [record.error for record in records if record.error]:
        raise ReadlistError("\n".join(errors))
    tell(f"{counted(len(records), 'live export is', 'live exports are')} current.")


@live_.command()
@click.argument("path", type=_FILE)
def remove(path: Path) -> None:
    """Stop a live export, and leave its file."""
    from readlist.library.export import live_records

    live_records.remove(library_path(), path)
    tell(f"{path} is no longer kept current.")
