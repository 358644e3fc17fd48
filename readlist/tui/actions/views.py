"""Chooses the tab, the scope and the order."""

from dataclasses import replace

from readlist.library.insights import interest_order
from readlist.model.query import SORTS
from readlist.tui.actions.base import blocking
from readlist.tui.actions.search import SearchActions
from readlist.tui.browser import Browser
from readlist.tui.state.view import EVERYTHING, Scope, View
from readlist.tui.ui import Ui


class ViewActions(SearchActions):
    def __init__(self, ui: Ui, browser: Browser) -> None:
        super().__init__(ui, browser)
        self._last_papers: dict[View, int | None] = {}
        self._way_back: list[tuple[View, int | None, str]] = []
        """Holds the view, its paper and the home tab from before each `open_temporarily`."""

    async def open_ranked(self, view: View, cursor_on: int | None = None) -> None:
        """Open a view. One in the interest order opens on its best paper."""
        if view.text != self._searched:
            self._set_text(view.text)
        await self.browser.open_ranked(view, cursor_on)

    @blocking
    async def action_clear(self) -> None:
        view = self.listing.view
        if self.listing.has_selection:
            self.listing = self.listing.with_selection()
        elif view.text:
            self.action_clear_search()
        elif self._way_back and view.query.chosen is not None:
            view, paper, tab = self._way_back.pop()
            self.set_home_tab(tab)
            await self.open_view(view, paper)
        elif view.scope != EVERYTHING:
            await self.show_scope(EVERYTHING)
        self.say("")

    async def open_temporarily(self, view: View) -> None:
        """Open a topic or similar papers, from which escape goes back."""
        self._way_back.append((self.listing.view, self.listing.current_id, self.listing.home_tab))
        self.set_home_tab(view.tab)
        await self.open_ranked(view)
        self.say(f"{self.key('clear')} goes back.")

    @blocking
    async def action_show_tab(self, tab: str) -> None:
        old = self.listing.view
        scope = EVERYTHING if self.listing.matches_elsewhere else old.scope
        view = self.listing.view_for(tab, scope, old.text)
        self._last_papers[old] = self.listing.current_id
        if not (scope.opens_on_all or view.text):
            self.set_home_tab(tab)
        # The queue is read from its top.
        await self.open_ranked(view, None if tab == "next" else self._last_papers.get(view))
        self.say("")

    async def show_scope(self, scope: Scope) -> None:
        tab = "all" if scope.opens_on_all else self.listing.home_tab
        await self.open_ranked(self.listing.view_for(tab, scope, self.listing.view.text))
        hint = f"{self.key('list_up')} and {self.key('list_down')} reorder this list."
        self.say(hint if scope.reading_list else "")

    @blocking
    async def action_cycle_scope(self, step: int) -> None:
        known = [EVERYTHING, *self.listing.counts.listed_scopes()]
        current = self.listing.view.scope
        if known == [current]:
            self.say("There is no other venue, and no list yet.")
        else:
            position = known.index(current) + step if current in known else 0
            await self.show_scope(known[position % len(known)])

    @blocking
    async def action_cycle_sort(self) -> None:
        view = self.listing.view
        is_learned = interest_order.knows_enough(self.database)
        sorts = [sort for sort in SORTS if sort != "relevance"]
        if not interest_order.can_learn(self.database):
            sorts.remove("interest")
        by_name: dict[str, View] = {}
        for choice in (replace(view, sort=sort) for sort in (None, *sorts)):
            by_name.setdefault(choice.order_name(is_learned), choice)
        names, now = list(by_name), view.order_name(is_learned)
        name = names[(names.index(now) + 1) % len(names) if now in names else 0]
        if not (view.text or view.scope.reading_list):
            chosen = {**self.listing.sorts, view.tab: by_name[name].sort}
            self.listing = replace(self.listing, sorts=chosen)
        await self.open_ranked(by_name[name])
        self.say(f"Now {name}.")
