"""Updates the feeds."""

from typing import TYPE_CHECKING

from readlist.model.progress import Progress
from readlist.store.connection import Database
from readlist.text.display import counted
from readlist.tui.jobs.base import Job

if TYPE_CHECKING:
    from readlist.library.feeds.update import Updated


def _update(database: Database, progress: Progress) -> "Updated":
    from readlist.library.feeds.update import update

    return update(database, None, progress, in_background=True)


class Feeds(Job):
    def start(self) -> None:
        if self.ui.settings.update_at_start and self.browser.listing.counts.feeds:
            self.request()

    async def run(self) -> None:
        self.show("Updating feeds…")
        try:
            updated = await self.threads.run_apart(_update, self.ui.stop_at_quit)
        finally:
            self.show("")
        self.ui.toast(*updated.imported.remarks, title="Feeds")
        added = updated.imported.report.added
        if updated.failures:
            self.ui.say(f"The update failed; {counted(added, 'new paper')} came.", "error")
            self.ui.toast(*updated.failures, title="Feeds", severity="error")
        else:
            self.ui.say(f"{counted(added, 'new paper')}." if added else "No new papers.")
