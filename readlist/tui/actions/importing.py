"""Importing from inside the app."""

import asyncio
import shlex
from contextlib import suppress
from dataclasses import replace

from readlist.desktop import files
from readlist.library.importing import Imported, import_files
from readlist.library.intake import ImportOptions, ReadFile, read_file
from readlist.model.errors import CancelledError, ReadlistError
from readlist.text.controls import counted
from readlist.tui.screens.main import MainScreen
from readlist.tui.screens.prompt import Prompt, Suggestion
from readlist.tui.view import view_of_imports

_REMARKS_SHOWN = 4


def _suggest(typed: str) -> list[Suggestion]:
    return [Suggestion(path, path[typed.rfind("/") + 1 :]) for path in files.completions(typed)]


def _path(typed: str) -> str:
    """A file dragged into a terminal arrives quoted."""
    with suppress(ValueError, OSError):
        if not files.expanded(typed).exists() and len(parts := shlex.split(typed)) == 1:
            typed = parts[0]
    return "./-" if typed == "-" else str(files.expanded(typed))


async def import_file(screen: MainScreen) -> None:
    typed, error = "", ""
    remark = "A file of abstracts. What is already here is left alone."
    while (
        typed := await screen.owner.ask(
            Prompt("Import", _suggest, remark=remark, text=typed, error=error)
        )
        or ""
    ):
        path = _path(typed)
        try:
            file = await screen.owner.work(
                "Reading",
                lambda progress: asyncio.to_thread(read_file, path, ImportOptions(), progress),  # noqa: B023
            )
        except CancelledError:
            raise
        except ReadlistError as refusal:
            error = str(refusal)
        else:
            await _import(screen, file)
            return


async def _import(screen: MainScreen, file: ReadFile) -> None:
    owner, backend = screen.owner, screen.backend

    async def run(options: ImportOptions) -> Imported:
        return await owner.work(
            f"Importing {file.name}",
            lambda progress: backend.write(
                lambda database: import_files(database, [file], options, progress)
            ),
        )

    imported = await run(ImportOptions())
    deleted = counted(imported.left_deleted, "paper")
    if imported.left_deleted and await owner.confirm(
        "Import", f"The file has {deleted} that you had deleted. Bring back?"
    ):
        imported = await run(ImportOptions(restore_deleted=True))
    view = await backend.read(
        lambda database, searcher: view_of_imports(database, searcher, imported.sources)
    )
    screen.home_tab = view.tab
    await screen.open_view(replace(view, sort=screen.listing.view.sort))
    await screen.reload()
    tell_outcome(screen, imported)


def tell_outcome(screen: MainScreen, imported: Imported) -> None:
    screen.say(f"{imported.summary}.", "warning" if imported.report.problems else "plain")
    if remarks := [*imported.report.problems, *imported.notices]:
        lines = [f"{remark}." for remark in remarks[:_REMARKS_SHOWN]]
        if len(remarks) > len(lines):
            lines.append(
                f"…and {len(remarks) - len(lines):,} more; “readlist import --dry-run” lists them."
            )
        screen.owner.toast("\n".join(lines), title="Import")
