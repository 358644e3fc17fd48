"""Shows what other processes and the app's own background work do to the library."""

from readlist.tui.jobs.base import Job
from readlist.tui.threads import on_ui_thread

_WAITING = "Waiting for another readlist to finish writing; your changes are queued."


class OtherWriters(Job):
    # SQLite tells no process of another's commit, so this job has to look.
    EVERY_SECONDS = 0.25
    PAUSE_SECONDS = 0

    def start(self) -> None:
        super().start()
        self.threads.on_blocked = on_ui_thread(self._show_waiting)

    async def run(self) -> None:
        if self.ui.keys.is_idle and self.threads.changed_elsewhere():
            self.ui.start(self.browser.reload)

    def _show_waiting(self, is_waiting: bool) -> None:
        if is_waiting:
            self.ui.say(_WAITING, "warning")
        elif self.ui.status.message == _WAITING:
            self.ui.say("")
