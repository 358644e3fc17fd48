"""Searches as the user types: first for a few rows, and at a pause for all, with their counts."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from readlist.desktop import model_files
from readlist.search.searcher import Searcher
from readlist.tui.browser import Browser
from readlist.tui.jobs.base import Job
from readlist.tui.state.matches import Matches, all_matches, first_matches
from readlist.tui.state.view import TABS, View
from readlist.tui.ui import Ui

_PAUSE_SECONDS = 0.2


class Search(Job):
    def __init__(self, ui: Ui, browser: Browser) -> None:
        super().__init__(ui, browser)
        self._text, self._hurry = "", asyncio.Event()

    def find(self, text: str) -> None:
        """Search for a text, and give up any search that is running."""
        if self.is_running:
            self.threads.quick.interrupt()
            self._hurry.set()
        self._text, self._hurry = text, asyncio.Event()
        self.request()

    async def complete(self) -> None:
        """Wait for the whole result of the latest text, without the pause."""
        self._hurry.set()
        await self.finished()

    async def run(self) -> None:
        listing, hurry = self.browser.listing, self._hurry
        if not self._text:
            await self.browser.leave_search()
            self.ui.say("")
            return
        view = listing.home_view(listing.view.scope, self._text)
        await self._show(first_matches, view)
        with suppress(TimeoutError):
            await asyncio.wait_for(hurry.wait(), _PAUSE_SECONDS)
        if not self.is_due and await self._show(all_matches, view):
            self.ui.say(self._remark(view))

    async def _show(self, find: Callable[[Searcher, View], Matches], view: View) -> bool:
        """Show the matches unless the text has changed meanwhile, and tell whether they were."""
        matches = await self.threads.read(find, view)
        if not self.is_due:
            self.browser.show_matches(matches)
        return not self.is_due

    def _remark(self, asked: View) -> str:
        listing, key = self.browser.listing, self.ui.key
        if listing.matches_elsewhere:
            return f"None in {asked.scope.label}, but {listing.matches_elsewhere:,} elsewhere."
        if listing.is_nearest:
            return "No paper matches; these are the nearest."
        if any(term.is_about for term in asked.query.filters) and not model_files.is_wanted():
            return f"Only words are compared; {key('index')} in the list gets the model."
        if listing.view.tab != asked.tab:
            return f"No match in {TABS[asked.tab]}, so this is All."
        others = listing.counts.tabs["all"] - listing.counts.tabs[asked.tab]
        if others and asked.text.strip():
            return f"{others:,} more in other views; {key('view_all')} in the list shows all."
        return ""
