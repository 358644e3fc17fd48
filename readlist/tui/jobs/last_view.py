"""Saves the view and the paper, so that the next start opens on them even after a crash."""

from readlist.library import last_view
from readlist.library.papers import lookup
from readlist.tui.jobs.base import Job
from readlist.tui.state.listing import Listing
from readlist.tui.state.startup import to_save


class LastView(Job):
    PAUSE_SECONDS = 0.5

    _saved: object = None

    def is_due_after(self, old: Listing, new: Listing) -> bool:
        return True

    async def run(self) -> None:
        view = to_save(self.browser.listing, lookup.version(self.browser.database))
        if view != self._saved:
            self._saved = view
            await self.threads.write(last_view.save, view)

    async def at_quit(self) -> None:
        await self.run()
