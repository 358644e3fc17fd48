"""Importing from inside the app."""

import asyncio
import shlex
from contextlib import suppress
from dataclasses import replace
from functools import partial

from readlist.desktop import files
from readlist.library.importing import Imported, import_files
from readlist.library.intake import ImportOptions, ReadFile, read_file
from readlist.model.errors import CancelledError, ReadlistError
from readlist.model.progress import Progress
from readlist.text.controls import counted
from readlist.tui.learner import ranking_for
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
    remark = "A dump, BibTeX, RIS, JSON, a sheet or Markdown. What is already here is left alone."
    if found := await ask_for_files(screen, "Import", remark):
        await _import(screen, found)


async def ask_for_files(screen: MainScreen, heading: str, remark: str) -> list[ReadFile]:
    """Asks again after a refusal. Empty if the user gives up."""
    typed, error = "", ""
    while True:
        prompt = Prompt(heading, _suggest, remark=remark, text=typed, error=error)
        if not (typed := await screen.owner.ask(prompt) or ""):
            return []
        try:
            return await screen.owner.work("Reading", partial(_read, typed))
        except CancelledError:
            raise
        except ReadlistError as refusal:
            error = str(refusal)


async def _read(typed: str, progress: Progress) -> list[ReadFile]:
    return [await asyncio.to_thread(read_file, _path(typed), ImportOptions(), progress)]


async def _import(screen: MainScreen, found: list[ReadFile]) -> None:
    owner, backend = screen.owner, screen.backend

    async def run(options: ImportOptions) -> Imported:
        return await owner.work(
            f"Importing {found[0].name}",
            lambda progress: backend.write(
                lambda database: import_files(database, found, options, progress)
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
    view = replace(view, sort=screen.listing.view.sort)
    learn = partial(ranking_for, view=view)
    screen.listing.remember(
        view, await owner.work("Ordering by interest", lambda _: backend.learn(learn))
    )
    await screen.open_view(view)
    await screen.reload()
    tell_outcome(screen, imported)


def tell_outcome(screen: MainScreen, imported: Imported) -> None:
    report, key = imported.report, screen.keymap.key
    may_double = imported.lookalikes or imported.untitled_beside_titles
    hint = f" {key('duplicates')} shows likely duplicates." if may_double else ""
    screen.say(f"{imported.summary}.{hint}", "warning" if report.problems else "plain")
    if untitled := imported.untitled_beside_titles:
        screen.owner.toast(
            f"This venue has {counted(untitled, 'untitled paper')}. To give them these titles and "
            f"add no others, undo with {key('undo')} and use {key('find_titles')}."
        )
    if remarks := [*report.problems, *report.conflicts, *imported.notices]:
        lines = [f"{remark}." for remark in remarks[:_REMARKS_SHOWN]]
        if len(remarks) > len(lines):
            lines.append(
                f"…and {len(remarks) - len(lines):,} more; “readlist import --dry-run” lists them."
            )
        screen.owner.toast("\n".join(lines), title="Import")
