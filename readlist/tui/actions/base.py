"""The state of the main screen, and the operations that all its actions build on."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual import events
from textual.reactive import var
from textual.screen import Screen

from readlist.model.progress import Progress
from readlist.tui.browser import Browser
from readlist.tui.state.listing import Listing
from readlist.tui.state.view import View
from readlist.tui.ui import Ui
from readlist.tui.widgets.key_hints import Mode
from readlist.tui.widgets.status_line import Status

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
        screen.context.start(partial(method, screen, *args, **kwargs))

    return start


class BaseScreen(Screen[None], inherit_bindings=False):
    listing: var[Listing] = var(Listing)
    status: var[Status] = var(Status())
    mode: var[Mode] = var[Mode]("list", init=False)
    """Names the part of the screen that has the focus."""

    def __init__(self, ui: Ui, browser: Browser) -> None:
        super().__init__()
        self.context, self.browser = ui, browser
        self.database, self.threads, self.key = browser.database, browser.threads, ui.key
        self.say, self.say_done, self.toast = ui.say, ui.say_done, ui.toast
        self.ask, self.confirm, self.in_background = ui.ask, ui.confirm, ui.in_background
        self.reload = browser.reload
        self.set_reactive(BaseScreen.listing, browser.listing)
        browser.watchers.append(lambda _, new: setattr(self, "listing", new))
        ui.on_status = partial(setattr, self, "status")

    @property
    def in_sight(self) -> Listing:
        """Return the listing as far as it is shown. The reader shows no selection."""
        return self.listing.with_selection() if self.mode == "reader" else self.listing

    def on_key(self, event: events.Key) -> None:
        self.browser.is_untouched = False
        if event.key not in ("j", "k", "up", "down"):
            self.context.clear_toasts()

    async def with_progress(
        self, heading: str, start: Callable[[Progress], Awaitable[Result]]
    ) -> Result:
        async with self.context.progress(heading) as progress:
            return await start(progress)

    def show(self, listing: Listing) -> None:
        self.listing = listing

    async def open_view(
        self, view: View, cursor_on: int | None = None, *, recount: bool = False
    ) -> None:
        await self.browser.open(view, cursor_on, recount=recount)

    def move_to(self, row: int) -> None:
        if self.listing.is_complete or row + self.size.height < len(self.listing.ids):
            self.listing = self.listing.moved_to(row)
        else:
            self._load_and_move_to(row)

    @blocking
    async def _load_and_move_to(self, row: int) -> None:
        await self.reload(whole=row > len(self.listing.ids))
        self.listing = self.listing.moved_to(row)
