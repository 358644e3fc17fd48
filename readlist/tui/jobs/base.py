"""The base of all background jobs, which decides when they run."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from readlist.model.errors import CancelledError
from readlist.tui.browser import Browser
from readlist.tui.state.listing import Listing
from readlist.tui.ui import Ui


class Job:
    """A job has one run at a time. Requests during a run lead to one more run after it."""

    PAUSE_SECONDS: ClassVar[float | None] = None
    """A run first waits until no key has come for this long."""
    EVERY_SECONDS: ClassVar[float | None] = None

    def __init__(self, ui: Ui, browser: Browser) -> None:
        self.ui, self.browser, self.threads = ui, browser, browser.threads
        self.is_due = False
        self._idle = asyncio.Event()
        self._idle.set()
        self._failures: Sequence[str] = ()

    async def run(self) -> None:
        raise NotImplementedError

    def is_due_after(self, old: Listing, new: Listing) -> bool:
        return False

    async def at_quit(self) -> None:
        """Do whatever must not be left undone."""

    def start(self) -> None:
        """Begin to follow the listing and the clock."""
        self.browser.watchers.append(self._follow)
        if self.EVERY_SECONDS:
            self.ui.app.set_interval(self.EVERY_SECONDS, self.request)

    def _follow(self, old: Listing, new: Listing) -> None:
        if self.is_due_after(old, new):
            self.request()

    def request(self) -> None:
        self.is_due = True
        if not self.is_running:
            self._idle.clear()
            self.ui.in_background(self._run_while_due)

    @property
    def is_running(self) -> bool:
        return not self._idle.is_set()

    async def finished(self) -> None:
        await self._idle.wait()

    async def _run_while_due(self) -> None:
        while self.is_due:
            if self.PAUSE_SECONDS is not None:
                await self.ui.keys.pause(self.PAUSE_SECONDS)
                await self.threads.written()
            if self.ui.is_quitting:
                break
            self.is_due = False
            with self.ui.showing_errors(), suppress(CancelledError):
                await self.run()
        self._idle.set()

    def show(self, activity: str) -> None:
        self.ui.show_activity(type(self).__name__, activity)

    def report(self, failures: Sequence[str]) -> None:
        """Show a run's failures. A lasting one is told once, and again when the app quits."""
        if new := [text for text in failures if text not in self._failures or self.ui.is_quitting]:
            self.ui.show_error("\n".join(new))
        self._failures = failures
