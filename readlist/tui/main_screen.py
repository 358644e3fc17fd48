"""The main screen: the sidebar, the list of papers, and the current paper."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container

from readlist.tui import bindings, flows
from readlist.tui.actions.base import BaseScreen, blocking
from readlist.tui.actions.export import ExportActions
from readlist.tui.actions.navigation import NavigationActions
from readlist.tui.actions.palette import PaletteActions
from readlist.tui.jobs import roster
from readlist.tui.state.listing import Listing
from readlist.tui.state.view import EVERYTHING, TABS
from readlist.tui.widgets.detail import Detail
from readlist.tui.widgets.drawing import title
from readlist.tui.widgets.key_hints import KeyHints, Mode
from readlist.tui.widgets.list_bars import ListHeader, ScreeningLine, ViewTabs
from readlist.tui.widgets.paper_list import PaperList
from readlist.tui.widgets.sidebar import Sidebar
from readlist.tui.widgets.status_line import StatusLine

if TYPE_CHECKING:
    from readlist.library.importer.run import Imported

_FOCUSED: dict[Mode, str] = {
    "list": "PaperList",
    "search": "SearchBox",
    "sidebar": "Sidebar",
    "reader": "Detail",
}


class MainScreen(
    NavigationActions,
    ExportActions,
    PaletteActions,
):
    AUTO_FOCUS = "PaperList"
    BINDINGS: ClassVar[list[BindingType]] = [*bindings.BINDINGS.values()]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (120, "-wide")]  # noqa: RUF012

    def compose(self) -> ComposeResult:
        keymap, listing = self.context.keymap, BaseScreen.listing
        yield ViewTabs(keymap).data_bind(listing)
        with Container(id="body"):
            with Container(id="sidebar-pane", classes="pane") as sidebar:
                sidebar.border_title = title("samples" if self.context.demo_notice else "readlist")
                yield Sidebar(keymap).data_bind(listing)
            with Container(id="papers"):
                with Container(id="list-pane", classes="pane"):
                    yield ListHeader().data_bind(listing)
                    yield PaperList(compact=self.context.settings.rows == "compact").data_bind(
                        listing
                    )
                    yield ScreeningLine(keymap).data_bind(listing)
                with Container(id="detail-pane", classes="pane"):
                    yield Detail(keymap).data_bind(listing)
        yield StatusLine().data_bind(listing, BaseScreen.status)
        yield KeyHints(keymap).data_bind(listing, BaseScreen.mode)

    def on_mount(self) -> None:
        self.watch_listing(Listing(view=self.listing.view), self.listing)

    @blocking
    async def start(self, imported: "Imported | None") -> None:
        detail = self.query_one(Detail)
        roster.start(self.context, self.browser, lambda: detail.has_room_for_similar)
        await self.mount_search_box()
        await flows.run(self.context, self.browser, "start.greet", imported)

    def action_run(self, flow: str) -> None:
        self.context.start(flows.run, self.context, self.browser, flow)

    def action_run_on_paper(self, flow: str) -> None:
        if entry := self.listing.current:
            self.context.start(flows.run, self.context, self.browser, flow, entry)

    def action_run_on_papers(self, flow: str) -> None:
        if papers := self.in_sight.targets_named(max(self.size.width // 3, 20)):
            self.context.start(flows.run, self.context, self.browser, flow, papers)

    def action_run_in_list(self, flow: str) -> None:
        self.action_run(flow)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bindings.works_in(self.mode, action)

    def watch_listing(self, old: Listing, new: Listing) -> None:
        self.browser.adopt(new)
        if old.view.text != new.view.text and self.mode != "search" and not new.view.text:
            self._set_text("")
        if old.view is new.view and old.counts is new.counts:
            return
        self.set_class(not new.counts.library["all"], "-empty-library")
        scope = "" if new.view.scope == EVERYTHING else f" · {new.view.scope.label}"
        pane, heading = self.query_one("#list-pane"), title(TABS[new.view.tab] + scope)
        if pane.border_title != heading.markup:
            pane.border_title = heading

    def watch_mode(self, new: Mode) -> None:
        for mode in ("sidebar", "reader"):
            self.set_class(new == mode, f"-{mode}")
        self.query_one(Detail).can_focus = new == "reader"
        self.show_search_box(new == "search")
        self.set_focus(self.query_one(_FOCUSED[new]))

    def on_descendant_focus(self) -> None:
        """Follow a focus that the mouse has moved."""
        for mode, name in _FOCUSED.items():
            if type(self.focused).__name__ == name:
                self.mode = mode
