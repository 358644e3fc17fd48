"""Runs the library's hook once for all the changes since its last run, off the writer's thread."""

from collections.abc import Sequence

from readlist.store.connection import Database
from readlist.tui.jobs.base import Job
from readlist.tui.threads import on_ui_thread


def _after_change(database: Database) -> list[str]:
    from readlist.library import hook

    return hook.after_change(database)


def _manuscript_state(database: Database) -> Sequence[object]:
    from readlist.library.export.live.records import manuscript_state

    return manuscript_state(database.path)


class Hook(Job):
    PAUSE_SECONDS = 0.25

    def start(self) -> None:
        self.threads.on_change = on_ui_thread(self.request)

    async def run(self) -> None:
        messages = await self.threads.background.query(_after_change)
        # That a key has gone from a live file is said only once, and must outlast the next key.
        self.ui.exit_messages += messages
        self.report(messages)

    async def at_quit(self) -> None:
        if self.is_due or self.is_running:
            await self.run()


class Manuscripts(Job):
    """This job asks for the hook once a manuscript that a live export follows has been saved."""

    EVERY_SECONDS = 1.0

    _state: Sequence[object] = []

    async def run(self) -> None:
        if (state := await self.threads.background.query(_manuscript_state)) != self._state:
            self._state = state
            self.ui.job(Hook).request()
