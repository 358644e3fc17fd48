"""Moves the cursor and changes the selection."""

from dataclasses import replace
from functools import partial

from readlist.tui.actions.base import BaseScreen, blocking
from readlist.tui.state.listing import Listing
from readlist.tui.state.rows import load_rows
from readlist.tui.widgets.detail import Detail
from readlist.tui.widgets.paper_list import PaperList


class NavigationActions(BaseScreen):
    def action_move(self, rows: int) -> None:
        self.move_to(self.listing.cursor + rows)

    def action_move_half_page(self, direction: int) -> None:
        self.action_move(direction * max(self.query_one(PaperList).rows_in_sight // 2, 1))

    def action_first(self) -> None:
        self.move_to(0)

    def action_last(self) -> None:
        self.move_to(self.listing.total + 1)

    def action_scroll_detail(self, direction: int) -> None:
        detail = self.query_one(Detail)
        detail.action_scroll_lines(direction * max(detail.size.height // 2, 1))

    def action_open_reader(self) -> None:
        if self.listing.current:
            if self.listing.anchor is not None:
                self.listing = self.listing.with_selection(self.listing.targets())
            self.mode = "reader"
        elif not (self.listing.counts.library["all"] or self.context.demo_notice):
            self.app.exit(True)

    def action_close_reader(self) -> None:
        self.mode = "list"

    def action_toggle_sidebar(self) -> None:
        if self.listing.counts.library["all"]:
            self.mode = "list" if self.mode == "sidebar" else "sidebar"

    def on_paper_list_clicked(self, event: PaperList.Clicked) -> None:
        self.browser.is_untouched = False
        self.move_to(event.row)
        if event.twice:
            self.action_open_reader()

    def on_paper_list_ran_out(self) -> None:
        if self.context.keys.is_idle and not self.listing.is_complete and self.mode != "search":
            self._load_the_rest()

    @blocking
    async def _load_the_rest(self) -> None:
        await self.reload(whole=True)

    def _select(self, listing: Listing) -> None:
        self.listing = listing
        hint = f"Keys now act on the selection; {self.key('clear')} clears it."
        self.say(hint if listing.has_selection else "")

    def action_select(self) -> None:
        listing = self.listing
        if listing.anchor is not None:
            self._select(listing.with_selection(listing.targets()))
        elif listing.current_id is not None:
            self._select(listing.with_selection(listing.selected ^ {listing.current_id}))

    def action_select_range(self) -> None:
        if self.listing.anchor is not None:
            self.action_select()
        elif self.listing.current:
            self._select(replace(self.listing, anchor=self.listing.cursor))

    @blocking
    async def action_select_all(self) -> None:
        """Select the view's papers, but not the decided rows that are still shown."""
        await self.reload(whole=True)
        rows = await self.threads.read(partial(load_rows, view=self.listing.view, limit=None))
        everything = set(rows.ids).intersection(self.listing.ids)
        self._select(
            self.listing.with_selection(() if self.listing.selected == everything else everything)
        )
