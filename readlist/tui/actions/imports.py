"""Asks for papers and imports them."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from readlist.model.errors import CancelledError, ReadlistError
from readlist.model.progress import Progress
from readlist.text.display import counted
from readlist.tui.actions.base import BaseScreen
from readlist.tui.state.rows import ranking_for, view_of_imports

if TYPE_CHECKING:
    from readlist.library.importer.files import ParsedFile
    from readlist.library.importer.run import Imported

_REMARKS_SHOWN = 4


async def _get(text: str, progress: Progress) -> "tuple[list[ParsedFile], list[str]]":
    def get() -> "tuple[list[ParsedFile], list[str]]":
        from readlist.library.importer import typed

        return typed.get(text, progress)

    return await asyncio.to_thread(get)


class ImportActions(BaseScreen):
    async def ask_for_papers(
        self, heading: str, remark: str, venues: Sequence[str] = (), keeps: bool | None = None
    ) -> "tuple[list[ParsedFile], bool]":
        """Ask for files, a link, a venue or a text, and ask again if that cannot be read.

        Return the files, or none if the user gives up, and whether their papers are to be kept.
        """
        from readlist.tui.dialogs.import_prompt import ImportPrompt

        prompt = ImportPrompt(heading, remark, venues, "", "", keeps)
        while typed := await self.ask(prompt):
            try:
                files, remarks = await self.with_progress("Reading", partial(_get, typed))
            except CancelledError:
                raise
            except ReadlistError as error:
                text = "" if "\n" in typed else typed
                prompt = ImportPrompt(heading, remark, venues, text, str(error), prompt.keeps)
            else:
                if remarks:
                    self.toast("\n".join(remarks))
                return files, bool(prompt.keeps)
        return [], False

    async def import_files(self, files: "list[ParsedFile]", *, keep: bool) -> None:
        from readlist.library.importer.files import ImportOptions
        from readlist.library.importer.run import import_files

        async def run(restore_deleted: bool) -> "Imported":
            options = ImportOptions(mark="keep" if keep else None, restore_deleted=restore_deleted)
            job = partial(import_files, files=files, options=options)
            return await self.with_progress(
                f"Importing {files[0].name if len(files) == 1 else counted(len(files), 'file')}",
                lambda progress: self.threads.write(partial(job, progress=progress)),
            )

        imported = await run(restore_deleted=False)
        question = f"The file has {counted(imported.left_deleted, 'paper')} that you had deleted."
        if imported.left_deleted and await self.confirm("Import", f"{question} Bring back?"):
            imported = await run(restore_deleted=True)
        view = await self.threads.read(partial(view_of_imports, file_ids=imported.file_ids))
        self.set_home_tab(view.tab)
        view = self.listing.view_for(view.tab, view.scope)
        ranking = await self.with_progress(
            "Ordering by interest",
            lambda _: self.threads.learning.read(partial(ranking_for, view=view)),
        )
        self.listing = self.listing.with_ranking(view, ranking)
        self.listing.papers.clear()
        await self.open_view(view, recount=True)
        self.report_import(imported)

    def report_import(self, imported: "Imported") -> None:
        report, hint = imported.report, ""
        if imported.lookalikes or imported.untitled_beside_titles:
            hint = f" {self.key('duplicates')} shows likely duplicates."
        elif imported.untitled:
            hint = f" They have no titles; {self.key('find_titles')} finds them."
        self.say(f"{imported.summary}.{hint}", "warning" if report.problems else "plain")
        if untitled := imported.untitled_beside_titles:
            find = self.key("find_titles")
            self.toast(
                f"This venue has {counted(untitled, 'untitled paper')}. To give them these titles"
                f" and add no others, undo with {self.key('undo')} and use {find}."
            )
        if remarks := [*report.problems, *report.conflicts, *imported.notices]:
            lines = [f"{remark}." for remark in remarks[:_REMARKS_SHOWN]]
            if more := len(remarks) - len(lines):
                lines.append(f"…and {more:,} more; “readlist import --dry-run” lists them.")
            self.toast("\n".join(lines), title="Import")
