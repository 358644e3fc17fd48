"""The state of the main screen, and the operations that all its actions build on."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from textual import events
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.reactive import var
from textual.screen import Screen
from textual.worker import Worker

from readlist.library.papers import lookup
from readlist.model.errors import CancelledError, ReadlistError
from readlist.model.progress import Progress
from readlist.search.searcher import Searcher
from readlist.store.connection import Database
from readlist.text.display import counted, printable, shorten
from readlist.tui.context import AppContext
from readlist.tui.dialogs.base import Confirm, Dialog
from readlist.tui.state.counts import Counts, load_counts
from readlist.tui.state.listing import Listing
from readlist.tui.state.rows import FIRST_ROWS, Rows, load_rows_up_to, reload_rows
from readlist.tui.state.view import View
from readlist.tui.widgets.key_hints import Mode
from readlist.tui.widgets.status_line import Status, Tone

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
AnyScreen = TypeVar("AnyScreen", bound="BaseScreen")
_PROGRESS_DELAY_SECONDS = 0.25


def blocking(
    method: Callable[Concatenate[AnyScreen, Arguments], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[AnyScreen, Arguments], None]:
    """Run a method in a worker. Later keys wait for it, except while it shows a dialog."""

    @wraps(method)
    def start(screen: AnyScreen, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        async def run() -> None:
            try:
                await screen.reporting_errors(method(screen, *args, **kwargs))
            finally:
                screen.context.keys.action_finished()

        screen.context.keys.action_started()
        screen.run_worker(run(), method.__name__)

    return start


class BaseScreen(Screen[None], inherit_bindings=False):
    listing: var[Listing] = var(Listing)
    status: var[Status] = var(Status())
    mode: var[Mode] = var[Mode]("list", init=False)
    """Names the part of the screen that has the focus."""

    class Loaded(Message):
        """Says that new rows are shown, or that a change to the shown ones has been saved."""

    is_reload_due = False
    """Is set by background work, so that the list is renewed once no key is waiting."""

    def __init__(self, context: AppContext, listing: Listing) -> None:
        super().__init__()
        self.context = context
        self.database, self.threads, self.key = (
            context.database,
            context.threads,
            context.keymap.key,
        )
        self.set_reactive(BaseScreen.listing, listing)
        self.is_untouched = True
        """Is true from opening a view until the next key."""
        self._has_toasts = False
        self._background: dict[str, str] = {}

    @property
    def in_sight(self) -> Listing:
        """Return the listing as far as it is shown. The reader shows no selection."""
        return self.listing.with_selection() if self.mode == "reader" else self.listing

    def set_home_tab(self, tab: str) -> None:
        self.listing = replace(self.listing, home_tab=tab)

    def say(self, message: str, tone: Tone = "plain") -> None:
        self.status = self.status._replace(message=message, tone=tone)

    def say_done(self, message: str) -> None:
        self.say(f"{message} · {self.key('undo')} undoes")

    def show_background(self, work: str, text: str) -> None:
        """Describe some background work in the status line, until the text is empty."""
        self._background[work] = text
        joined = " · ".join(filter(None, self._background.values()))
        self.status = self.status._replace(background=joined)

    def stop_at_quit(self, stage: str, done: int, total: int) -> None:
        """Take the progress of background work, in order to cancel it when the app quits."""
        if self.context.is_quitting:
            raise CancelledError

    def toast(self, message: str, title: str = "", severity: SeverityLevel = "warning") -> None:
        """Show a message that is too long for the status line, until the next key."""
        self._has_toasts = True
        self.notify(printable(message), title=title, severity=severity, timeout=12, markup=False)

    def on_key(self, event: events.Key) -> None:
        self.is_untouched = False
        if self._has_toasts and event.key not in ("j", "k", "up", "down"):
            self._has_toasts = False
            self.app.clear_notifications()

    def show_error(self, message: str) -> None:
        self.say(message, "error")
        if self.context.is_quitting:
            self.context.exit_messages.append(message)
        elif len(message) > self.size.width - 12:
            self.toast(message)

    async def reporting_errors(self, work: Awaitable[object]) -> None:
        try:
            await work
        except ReadlistError as error:
            self.show_error(str(error))

    def in_background(self, work: Callable[[], Awaitable[object]]) -> Worker[None]:
        """Start a worker that keys don't wait for."""

        async def run() -> None:
            await self.reporting_errors(work())

        # A function, unlike a coroutine, can be cancelled before it starts without a warning.
        return self.run_worker(cast(Awaitable[None], run))

    async def ask(self, dialog: Dialog[Result]) -> Result | None:
        return await self.app.push_screen_wait(dialog)

    async def confirm(self, heading: str, question: str) -> bool:
        return bool(await self.ask(Confirm(heading, question)))

    async def with_progress(
        self, heading: str, start: Callable[[Progress], Awaitable[Result]]
    ) -> Result:
        """Await work in another thread, and show its progress if it takes a while."""
        from readlist.tui.dialogs.progress import ProgressDialog

        dialog = ProgressDialog(heading)
        running = asyncio.ensure_future(start(dialog.report))
        await asyncio.wait([running], timeout=_PROGRESS_DELAY_SECONDS)
        if not running.done():
            await self.app.push_screen(dialog)
            await asyncio.wait([running])
            await dialog.dismiss()
        return running.result()

    def describe(self, ids: list[int]) -> str:
        """Name one paper by its headline, or several by their number."""
        if len(ids) == 1 and (found := lookup.entries(self.database, ids)):
            return f"“{shorten(found[0].work.headline, max(self.size.width // 3, 20))}”"
        return counted(len(ids), "paper")

    def show(self, listing: Listing) -> None:
        self.listing = listing
        self.post_message(self.Loaded())

    async def _load(
        self, rows: Callable[[Searcher], Rows], *, recount: bool
    ) -> tuple[Rows, Counts]:
        def load(searcher: Searcher) -> tuple[Rows, Counts | None]:
            with searcher.database.snapshot():
                found = rows(searcher)
                return found, load_counts(searcher, found.view) if recount else None

        found, counts = await self.threads.read(load)
        return found, self.listing.counts if counts is None else counts

    async def open_view(
        self, view: View, cursor_on: int | None = None, *, recount: bool = False
    ) -> None:
        """Load a view afresh, without the rows that have left it."""
        old = self.listing.view
        likeliest = self.listing.likeliest(view)
        rows = partial(load_rows_up_to, view=view, paper=cursor_on, likeliest=likeliest)
        recount |= (view.scope, view.text) != (old.scope, old.text)
        found, counts = await self._load(rows, recount=recount)
        self.show(self.listing.opened(found, counts, cursor_on))
        self.is_untouched = cursor_on is None or not likeliest

    async def reload(self, *, whole: bool = False) -> None:
        """Show the library as it is now, keeping the cursor and the decided rows in place."""
        listing, view = self.listing, self.listing.view
        limit = None if whole or listing.is_complete else len(listing.ids) + FIRST_ROWS
        likeliest = listing.likeliest(view)
        rows = partial(reload_rows, view=view, shown=listing.ids, likeliest=likeliest, limit=limit)
        found, counts = await self._load(rows, recount=True)
        self.listing.papers.clear()
        if view == self.listing.view:
            self.show(self.listing.reloaded(found, counts))

    def move_to(self, row: int) -> None:
        if self.listing.is_complete or row + self.size.height < len(self.listing.ids):
            self.listing = self.listing.moved_to(row)
        else:
            self._load_and_move_to(row)

    def move_on_from(self, row: int) -> None:
        if self.listing.is_complete:
            self.listing = self.listing.moved_on_from(row)
        else:
            self.move_to(row + 1)

    @blocking
    async def _load_and_move_to(self, row: int) -> None:
        await self.reload(whole=row > len(self.listing.ids))
        self.listing = self.listing.moved_to(row)

    async def change(self, job: Callable[[Database], Result]) -> Result:
        """Make a change, wait until it is saved, and show it."""
        result = await self.threads.write(job)
        if self.in_sight.has_selection:
            self.listing = self.listing.with_selection()
        await self.reload()
        return result
