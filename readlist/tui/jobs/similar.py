"""Fills the detail pane's spare room with papers like the current one."""

from collections.abc import Callable

from readlist.library.papers import lookup
from readlist.search import similarity
from readlist.store.connection import Database
from readlist.tui.browser import Browser
from readlist.tui.jobs.base import Job
from readlist.tui.state.listing import Listing, Similar
from readlist.tui.ui import Ui

_MOST_SHOWN = 6


def _find(database: Database, paper: int) -> Similar:
    ids = similarity.similar(database, paper, _MOST_SHOWN, None)
    return Similar(paper, lookup.entries(database, ids))


class SimilarPreview(Job):
    PAUSE_SECONDS = 0.35

    def __init__(self, ui: Ui, browser: Browser, has_room: Callable[[], bool]) -> None:
        super().__init__(ui, browser)
        self._has_room = has_room

    def is_due_after(self, old: Listing, new: Listing) -> bool:
        return new.current_id != new.similar.paper_id

    async def run(self) -> None:
        listing = self.browser.listing
        if (paper := listing.current_id) and paper != listing.similar.paper_id and self._has_room():
            self.browser.show_similar(await self.threads.learning.query(_find, paper))
