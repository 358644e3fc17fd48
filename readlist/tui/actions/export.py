"""Exports and copies papers, and opens their links."""

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from readlist.desktop import files
from readlist.exporters.cite import Style, citation
from readlist.library.papers import lookup
from readlist.model.errors import CancelledError, ReadlistError
from readlist.model.progress import Progress
from readlist.store.connection import Database
from readlist.text.display import shorten
from readlist.text.sentences import sentences
from readlist.tui.actions.base import BaseScreen, blocking

if TYPE_CHECKING:
    from readlist.library.export.exporter import Export, Request
    from readlist.tui.dialogs.export_form import ExportChoices
    from readlist.tui.state.paper_sets import PaperSet

_SEARCHED_WORDS = 20


def _request(papers: "PaperSet", choices: "ExportChoices") -> "Request":
    from readlist.library.export.exporter import Request

    return Request(
        format=choices.format,
        abstracts=choices.abstracts,
        notes=choices.notes,
        paths=choices.paths,
        reading_list=papers.reading_list,
    )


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
        labels = [f"{one.label} ({len(one.ids):,})" for one in sets]

        async def preview(choices: ExportChoices) -> str:
            from readlist.library.export.exporter import preview

            papers = sets[choices.papers]
            request = _request(papers, choices)
            try:
                return await self.threads.read(
                    lambda one: preview(one.database, papers.ids, request)
                )
            except ReadlistError as error:
                return str(error)

        last = self._last_choices or ExportChoices()
        form = ExportForm(labels, replace(last, papers=0), preview)
        while choices := await self.ask(form):
            self._last_choices = choices
            try:
                if await self._export(sets[choices.papers], choices):
                    return
                form = ExportForm(labels, choices, preview)
            except CancelledError:
                raise
            except ReadlistError as error:
                form = ExportForm(labels, choices, preview, str(error))

    async def _export(self, papers: "PaperSet", choices: "ExportChoices") -> bool:
        from readlist.library.export import target

        request, path = _request(papers, choices), files.expanded(choices.file)
        if choices.to_clipboard:
            await self.copy(*await self._as_text(papers.ids, request))
            return True
        if choices.live and papers.view is None:
            raise ReadlistError("A selection cannot be live; put the papers on a list first.")
        exists = target.needs_consent(self.database, path, choices.format, live=choices.live)
        if exists and not await self.confirm("Export", f"{path} exists. Replace it?"):
            return False

        def save(database: Database, progress: Progress) -> "Export":
            from readlist.library.export import exporter, live, saving

            if choices.live and papers.view:
                return live.start(
                    database,
                    path,
                    request,
                    query=papers.view.text,
                    filters=papers.view.filters,
                    force=exists,
                    progress=progress,
                )
            with database.snapshot():
                result = exporter.Export(database, papers.ids, request, progress)
                saving.save(result, path)
            return result

        result = await self.with_progress(
            "Exporting",
            lambda progress: self.threads.read(lambda one: save(one.database, progress)),
        )
        self.say(f"Exported {result.summary} to {path}{', live' * choices.live}.")
        if result.warnings:
            self.toast("\n".join(result.warnings))
        return True

    async def _as_text(self, ids: list[int], request: "Request") -> tuple[str, str, list[str]]:
        """Return the text, its summary and its warnings."""

        def write(database: Database, progress: Progress) -> tuple[str, str, list[str]]:
            from readlist.library.export.exporter import Export

            result = Export(database, ids, request, progress)
            return result.text(), result.summary, result.warnings

        return await self.with_progress(
            "Exporting",
            lambda progress: self.threads.read(lambda one: write(one.database, progress)),
        )

    @blocking
    async def action_copy(self, format_name: str) -> None:
        from readlist.library.export.exporter import Request, named

        if ids := self.in_sight.targets():
            request = Request(format=named(format_name), heading=None, paths=False)
            self.in_background(partial(self.copy, *await self._as_text(ids, request)))

    @blocking
    async def action_cite(self, style: Style) -> None:
        if ids := self.in_sight.targets():
            keys = await self.threads.read(lambda one: lookup.keys(one.database, ids))
            text = citation(keys, style)
            self.in_background(partial(self.copy, text, shorten(text, 60)))

    async def copy(self, text: str, what: str, warnings: Sequence[str] = ()) -> None:
        from readlist.desktop import clipboard

        if not (confirmed := await asyncio.to_thread(clipboard.copy_to_system, text)):
            self.app.copy_to_clipboard(text)
            if clipboard.is_in_gnu_screen():
                print(clipboard.terminal_request(text), end="", file=sys.__stderr__, flush=True)
            warnings = [f"If nothing pastes, {self.key('export')} exports to a file.", *warnings]
        message = clipboard.Copied(confirmed, sent_to_terminal=not confirmed).describe(what)
        self.say(message, "plain" if confirmed else "warning")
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
