"""Reads the words and highlights of PDFs that are new or have changed, and finds passages."""

from readlist.library.papers import lookup
from readlist.model.progress import Progress
from readlist.search.searcher import Searcher
from readlist.store.connection import Database
from readlist.tui.jobs.base import Job
from readlist.tui.state.listing import Listing, Passages
from readlist.tui.threads import on_ui_thread

_PROBLEMS_SHOWN = 4


def _catch_up(database: Database, ids: list[int] | None, progress: Progress) -> list[str]:
    from readlist.library.pdfs.reading import catch_up

    return catch_up(database, ids, progress)


class _Reading(Job):
    async def read(self, ids: list[int] | None) -> None:
        show = on_ui_thread(self.show)

        def progress(stage: str, done: int, total: int) -> None:
            self.ui.stop_at_quit(stage, done, total)
            show(f"Reading PDFs: {total - done:,} left")

        try:
            problems = await self.threads.run_apart(_catch_up, ids, progress)
        finally:
            self.show("")
        # Each problem is told only once, so it must outlast the next key.
        self.ui.exit_messages += problems
        self.ui.toast(*problems[:_PROBLEMS_SHOWN], title="PDFs")


class AllPdfs(_Reading):
    PAUSE_SECONDS = 1.0
    EVERY_SECONDS = 60

    _version: int | None = None

    def is_due_after(self, old: Listing, new: Listing) -> bool:
        """Any change but a triage key may have brought files."""
        is_reloaded = old.counts.lists is not new.counts.lists
        return is_reloaded and lookup.version(self.browser.database) != self._version

    async def run(self) -> None:
        self._version = lookup.version(self.browser.database)
        await self.read(None)


class CurrentPdf(_Reading):
    """Not every terminal says when the user comes back from their viewer, so this job looks."""

    PAUSE_SECONDS = 0.3
    EVERY_SECONDS = 2

    async def run(self) -> None:
        entry = self.browser.listing.current
        if entry and entry.files and not self.ui.job(AllPdfs).is_running:
            await self.read([entry.id])


class PassageSearch(Job):
    def is_due_after(self, old: Listing, new: Listing) -> bool:
        has_moved = old.view is not new.view or old.current_id != new.current_id
        return has_moved and bool(new.passages.found or new.view.query.values("text"))

    async def run(self) -> None:
        query, paper = self.browser.listing.view.query, self.browser.listing.current_id
        found = await self.threads.read(Searcher.passages, query, paper) if paper else []
        self.browser.show_passages(Passages(paper, found))
