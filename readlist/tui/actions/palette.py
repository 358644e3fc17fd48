"""Shows the help and the palette, follows the sidebar's choices, and changes the appearance."""

import asyncio

from readlist.desktop.settings import save
from readlist.tui.actions.base import blocking
from readlist.tui.actions.search import SearchActions
from readlist.tui.bindings import BINDINGS, GROUPS, works_in
from readlist.tui.flows import views
from readlist.tui.state.view import EVERYTHING, Scope
from readlist.tui.widgets.paper_list import PaperList
from readlist.tui.widgets.sidebar import More, Sidebar


class PaletteActions(SearchActions):
    @blocking
    async def action_help(self) -> None:
        from readlist.tui.dialogs.help import Help

        await self.ask(Help(self.context.keymap))

    @blocking
    async def action_palette(self, typed: str = "") -> None:
        from readlist.tui.dialogs.prompt import Prompt, Suggestion, matching

        if self.mode == "search":
            self.mode = "list"
            await self.finish_search()
        known = [EVERYTHING, *self.listing.counts.all_scopes()]
        targets = {f"Go to {scope.label}": scope for scope in known}
        hidden = {*GROUPS["Move"], BINDINGS["palette"]} - {BINDINGS["reader"]}
        hidden |= {one for one in BINDINGS.values() if not works_in(self.mode, one.action)}
        ids = {one.description: id for id, one in BINDINGS.items() if one not in hidden}
        keys = {name: "".join(self.context.keymap.keys_of(id)[:1]) for name, id in ids.items()}

        def suggest(typed: str) -> list[Suggestion]:
            names = matching(typed, [*ids, *targets])
            return [Suggestion(name, remark=keys.get(name, "")) for name in names]

        chosen = await self.ask(
            Prompt("Commands, lists, tags and venues", suggest, text=typed, must_pick=True)
        )
        if chosen in targets:
            await views.show_scope(self.context, self.browser, targets[chosen])
        elif chosen in ids:
            await self.run_action(BINDINGS[ids[chosen]].action)

    @blocking
    async def action_switch_theme(self) -> None:
        self.app.theme = "light" if self.app.current_theme.dark else "dark"
        await asyncio.to_thread(save, self.context.settings.path, "theme", self.app.theme)

    @blocking
    async def action_switch_rows(self) -> None:
        papers = self.query_one(PaperList)
        papers.compact = not papers.compact
        rows = "compact" if papers.compact else "two lines"
        await asyncio.to_thread(save, self.context.settings.path, "rows", rows)

    @blocking
    async def on_sidebar_chosen(self, event: Sidebar.Chosen) -> None:
        self.mode = "list"
        if isinstance(event.target, More):
            self.action_palette(event.target.search)
        elif isinstance(event.target, Scope):
            await views.show_scope(self.context, self.browser, event.target)
        else:
            await views.show_tab(self.context, self.browser, event.target)
