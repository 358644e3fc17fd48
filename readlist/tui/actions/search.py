"""Searches as the user types."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.worker import Worker, WorkerCancelled

from readlist.desktop import model_files
from readlist.model.errors import CancelledError
from readlist.search.searcher import Searcher
from readlist.search.suggestions import complete_term
from readlist.tui.actions.base import BaseScreen, blocking
from readlist.tui.state.counts import Counts, load_counts
from readlist.tui.state.rows import Rows, load_rows
from readlist.tui.state.view import EVERYTHING, TABS, View

if TYPE_CHECKING:
    from readlist.tui.widgets.search_box import SearchBox

QUICK_ROWS = 50
"""While keys arrive, only this many rows are found. At a pause, all are ranked and counted."""
_PAUSE_SECONDS = 0.2


def _find(searcher: Searcher, view: View, limit: int | None) -> Rows:
    """Search the view, or all tabs if it has no match: a paper may just have been decided."""
    rows = load_rows(searcher, view, limit)
    if not rows.ids and view.text.strip() and view.tab != "all":
        everywhere = load_rows(searcher, replace(view, tab="all"), limit)
        return everywhere if everywhere.ids else rows
    return rows


def _find_and_count(searcher: Searcher, view: View) -> tuple[Rows, Counts, int, list[int]]:
    """If the scope has no match, also count those outside it, or else find the nearest papers."""
    rows, everywhere = _find(searcher, view, None), replace(view, tab="all")
    is_empty = bool(view.text.strip()) and not rows.ids
    is_confined = is_empty and view.scope != EVERYTHING
    outside = searcher.count(replace(everywhere, scope=EVERYTHING).query) if is_confined else 0
    nearest = searcher.nearest(everywhere.query) if is_empty and not outside else []
    return rows, load_counts(searcher, view), outside, nearest


class SearchActions(BaseScreen):
    _box: "SearchBox"
    _search_worker: Worker[None] | None = None
    _paper_before_search: int | None = None

    async def mount_search_box(self) -> None:
        """Add the box after the first paint, because Textual's `Input` is slow to load."""
        from readlist.tui.widgets.search_box import SearchBox

        self._searched, self._hurry = self.listing.view.text, asyncio.Event()
        self._box = SearchBox(self._searched, self._completed)
        await self.query_one("#list-pane").mount(self._box, before=0)

    def show_search_box(self, even_if_empty: bool) -> None:
        self._box.display = even_if_empty or bool(self._box.value)

    def _completed(self, text: str) -> str | None:
        before, space, term = text.rpartition(" ")
        found = complete_term(self.database, term) if len(term) > 1 else []
        return before + space + found[0] if found and term not in found else None

    async def open_view(
        self, view: View, cursor_on: int | None = None, *, recount: bool = False
    ) -> None:
        if view.text != self._searched:
            self._set_text(view.text)
        await super().open_view(view, cursor_on, recount=recount)

    def _set_text(self, text: str) -> None:
        """Change the box's text without searching for it, and leave the box."""
        self._stop_search()
        self._searched = self._box.value = text
        self.mode = "list" if self.mode == "search" else self.mode
        self.show_search_box(False)

    def _stop_search(self) -> None:
        if self._search_worker and not self._search_worker.is_finished:
            self._search_worker.cancel()
            self.threads.quick.interrupt()

    def on_input_changed(self) -> None:
        if (text := self._box.value) != self._searched:
            self._stop_search()
            self._searched, self._hurry = text, asyncio.Event()
            self._search_worker = self.run_worker(self._search(text, self._hurry))

    def _home_view(self, text: str) -> View:
        listing, scope = self.listing, self.listing.view.scope
        tab = "all" if scope.opens_on_all else listing.home_tab
        return listing.view_for(tab, scope, text)

    async def _search(self, text: str, hurry: asyncio.Event) -> None:
        view = self._home_view(text)
        with suppress(CancelledError):
            rows = await self.threads.read(partial(_find, view=view, limit=QUICK_ROWS))
            self.show(self.listing.opened(rows, self.listing.counts))
            with suppress(TimeoutError):
                await asyncio.wait_for(hurry.wait(), _PAUSE_SECONDS)
            found = await self.threads.read(partial(_find_and_count, view=view))
            rows, counts, outside, nearest = found
            if nearest:
                rows = rows._replace(view=replace(view, tab="all"), ids=nearest)
            listing = self.listing.opened(rows, counts)
            self.show(replace(listing, matches_elsewhere=outside, is_nearest=bool(nearest)))
            self.say(self._remark(view))

    def _remark(self, asked: View) -> str:
        listing, key = self.listing, self.key("view_all")
        if listing.matches_elsewhere:
            return f"None in {asked.scope.label}, but {listing.matches_elsewhere:,} elsewhere."
        if listing.is_nearest:
            return "No paper matches; these are the nearest."
        if any(one.is_about for one in asked.query.filters) and not model_files.is_wanted():
            return f"Only words are compared; {self.key('index')} in the list gets the model."
        if listing.view.tab != asked.tab:
            return f"No match in {TABS[asked.tab]}, so this is All."
        others = listing.counts.tabs["all"] - listing.counts.tabs[asked.tab]
        if others and asked.text.strip():
            return f"{others:,} more in other views; {key} in the list shows all."
        return ""

    async def finish_search(self) -> None:
        self.on_input_changed()
        self._hurry.set()
        if self._search_worker:
            with suppress(WorkerCancelled):
                await self._search_worker.wait()

    def action_search(self) -> None:
        if not self.listing.view.text:
            self._paper_before_search = self.listing.current_id
        if self.listing.counts.library["all"]:
            self.mode = "search"

    @blocking
    async def action_accept_search(self) -> None:
        self.mode = "list"
        await self.finish_search()

    @blocking
    async def action_move_in_results(self, rows: int) -> None:
        await self.finish_search()
        self.move_to(self.listing.cursor + rows)

    @blocking
    async def action_clear_search(self) -> None:
        was_searching = bool(self._searched or self.listing.view.text)
        self._set_text("")
        self.say("")
        if was_searching:
            await self.open_view(self._home_view(""), self._paper_before_search, recount=True)
