"""Exports and copies papers, and opens their links."""

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from readlist.desktop import files
from readlist.exporters.cite import Style, citation
from readlist.library.papers import lookup
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress
from readlist.store.connection import Database
from readlist.text.display import shorten
from readlist.text.sentences import sentences
from readlist.tui.actions.base import BaseScreen, blocking

if TYPE_CHECKING:
    from readlist.library.export.exporter import Request
    from readlist.library.export.run import Report
    from readlist.library.export.selection import Selection
    from readlist.tui.dialogs.export_form import ExportChoices

_SEARCHED_WORDS = 20


class ExportActions(BaseScreen):
    _last_choices: "ExportChoices | None" = None

    @blocking
    async def action_export(self) -> None:
        from readlist.tui.dialogs.export_form import ExportChoices, ExportForm
        from readlist.tui.state.paper_sets import paper_sets

        listing = self.in_sight
        selection = listing.targets() if listing.has_selection else []
        sets = await self.threads.read(partial(paper_sets, view=listing.view, selection=selection))
        if not sets:
            self.say("There is nothing to export yet.")
            return
        labels = [f"{papers.label} ({len(papers.selection.ids or ()):,})" for papers in sets]

        async def preview(choices: ExportChoices) -> str:
            from readlist.library.export.run import preview

            papers = sets[choices.papers].selection
            try:
                return await self.threads.read(
                    lambda searcher: preview(searcher.database, papers, choices.request)
                )
            except ReadlistError as error:
                return str(error)

        last = self._last_choices or ExportChoices()
        form = ExportForm(labels, replace(last, papers=0), preview)
        while choices := await self.ask(form):
            self._last_choices = choices
            try:
                if await self._export(sets[choices.papers].selection, choices):
                    return
                form = ExportForm(labels, choices, preview)
            except ReadlistError as error:
                form = ExportForm(labels, choices, preview, str(error))

    async def _export(self, selection: "Selection", choices: "ExportChoices") -> bool:
        from readlist.library.export.target import FileInTheWayError

        if choices.to_clipboard:
            await self._copy_export(await self._exported(selection, choices.request))
            return True
        path = files.expanded(choices.file)
        save = partial(self._exported, selection, choices.request, path, live=choices.live)
        try:
            report = await save()
        except FileInTheWayError:
            if not await self.confirm("Export", f"{path} exists. Replace it?"):
                return False
            report = await save(force=True)
        where = f"{path}, live" if choices.live else path
        self.say(f"Exported {report.summary} to {where}.{self._left_out(report)}")
        if report.warnings:
            self.toast("\n".join(report.warnings))
        return True

    async def _exported(
        self, selection: "Selection", request: "Request", path: Path | None = None, **how: bool
    ) -> "Report":
        def run(database: Database, progress: Progress) -> "Report":
            from readlist.library.export.run import export

            return export(database, selection, request, path, progress=progress, **how)

        return await self.with_progress(
            "Exporting",
            lambda progress: self.threads.read(lambda searcher: run(searcher.database, progress)),
        )

    def _left_out(self, report: "Report") -> str:
        return report.left_out(f"{self.key('export')} can include them")

    async def _copy_export(self, report: "Report") -> None:
        await self.copy(report.text, report.summary, report.warnings, self._left_out(report))

    @blocking
    async def action_copy(self, format_name: str) -> None:
        from readlist.exporters.registry import named
        from readlist.library.export.exporter import Request
        from readlist.library.export.selection import Selection

        if ids := self.in_sight.targets():
            request = Request(format=named(format_name), heading=None)
            report = await self._exported(Selection(ids=ids), request)
            self.in_background(partial(self._copy_export, report))

    @blocking
    async def action_cite(self, style: Style) -> None:
        if ids := self.in_sight.targets():
            keys = await self.threads.read(lambda one: lookup.keys(one.database, ids))
            text = citation(keys, style)
            self.in_background(partial(self.copy, text, shorten(text, 60)))

    async def copy(
        self, text: str, what: str, warnings: Sequence[str] = (), more: str = ""
    ) -> None:
        from readlist.desktop import clipboard

        if not (confirmed := await asyncio.to_thread(clipboard.copy_to_system, text)):
            self.app.copy_to_clipboard(text)
            if clipboard.is_in_gnu_screen():
                print(clipboard.terminal_request(text), end="", file=sys.__stderr__, flush=True)
            warnings = [f"If nothing pastes, {self.key('export')} exports to a file.", *warnings]
        message = clipboard.Copied(confirmed, sent_to_terminal=not confirmed).describe(what)
        self.say(message + more, "plain" if confirmed else "warning")
        if warnings:
            self.toast("\n".join(warnings))

    def action_open_page(self) -> None:
        from readlist.desktop.browser import search_address

        if entry := self.listing.current:
            text = entry.work.abstract or entry.work.headline
            start, end = next(iter(sentences(text)), (0, len(text)))
            # A search engine knows an abstract's first words, but not our headline.
            phrase = entry.work.title or " ".join(text[start:end].split()[:_SEARCHED_WORDS])
            self.in_background(
                partial(self._open, entry.work.page or search_address(f'"{phrase}"'))
            )

    def action_open_code(self) -> None:
        if (entry := self.listing.current) and entry.work.code_url:
            self.in_background(partial(self._open, entry.work.code_url))
        elif entry:
            self.say("This paper has no link to code.")

    async def _open(self, address: str) -> None:
        from readlist.desktop.browser import open_page

        if await asyncio.to_thread(open_page, address):
            self.say(f"Opened {address}")
        else:
            self.say("No browser could be opened here.", "warning")
            self.toast(address, title="Open this yourself")
