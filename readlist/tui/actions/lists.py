"""Adds papers to named lists, and reorders, renames and deletes those lists."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from readlist.library.papers import lists
from readlist.text.display import counted, one_line
from readlist.tui.actions.base import blocking
from readlist.tui.actions.views import ViewActions
from readlist.tui.state.view import EVERYTHING, Scope


class ListActions(ViewActions):
    async def _ask_for_list(self, heading: str, among: Sequence[str] | None = None) -> str | None:
        """Ask for one of the lists in `among`, or without it for any name."""
        from readlist.tui.dialogs.prompt import Prompt, Suggestion, names_or_new

        sizes = self.listing.counts.lists

        def suggest(typed: str) -> list[Suggestion]:
            found = names_or_new(typed, list(sizes) if among is None else among, "list")
            return [
                one._replace(remark=one.remark or counted(sizes.get(one.text, 0), "paper"))
                for one in found
                if among is None or not one.remark
            ]

        remark = "Choose a list, or type the name of a new one." if among is None else ""
        return await self.ask(Prompt(heading, suggest, remark=remark, must_pick=among is not None))

    async def _shown_or_chosen(
        self, heading: str, among: Sequence[str] | None = None
    ) -> str | None:
        if name := self.listing.view.scope.reading_list:
            return name
        among = list(self.listing.counts.lists) if among is None else among
        if not among:
            self.say(f"No list here; {self.key('list_add')} adds a paper to one.")
            return None
        return await self._ask_for_list(heading, among)

    @blocking
    async def action_add_to_list(self) -> None:
        ids = self.in_sight.targets()
        if ids and (name := await self._ask_for_list(f"Add {self.describe(ids)} to a list")):
            await self.change(partial(lists.add, name=name, ids=ids))
            self.say_done(f"Added to {name}")

    @blocking
    async def action_remove_from_list(self) -> None:
        listing, ids = self.in_sight, self.in_sight.targets()
        among = listing.current.lists if listing.current and not listing.has_selection else None
        if ids and (name := await self._shown_or_chosen("Take off which list?", among)):
            await self.change(partial(lists.remove, name=name, ids=ids))
            self.say_done(f"Took {self.describe(ids)} off {name}")

    @blocking
    async def action_move_in_list(self, step: int) -> None:
        listing = self.listing
        name, paper = listing.view.query.reading_list, listing.current_id
        if name is None or listing.view.order != "list":
            back, to_lists = self.key("sort"), self.key("sidebar")
            way = f"{back} gets back to it" if name else f"{to_lists} goes to the lists"
            self.say(f"Only a list in its own order can be reordered; {way}.")
        elif paper is not None and (neighbour := listing.entry(listing.cursor + step)):
            position = lists.position_of(self.database, name, neighbour.id)
            await self.change(partial(lists.move, name=name, paper_id=paper, position=position))
            self.say_done(f"Moved to position {position}")

    @blocking
    async def action_rename_list(self) -> None:
        from readlist.tui.dialogs.prompt import Prompt

        old = await self._shown_or_chosen("Rename which list?")
        if old and (new := await self.ask(Prompt(f"Rename {old} to", text=old))):
            await self.change(partial(lists.rename, old=old, new=new))
            if self.listing.view.scope.reading_list:
                await self.open_view(replace(self.listing.view, scope=Scope.of_list(one_line(new))))
            self.say_done(f"Renamed {old} to {new}")

    @blocking
    async def action_delete_list(self) -> None:
        if name := await self._shown_or_chosen("Delete which list?"):
            await self.change(partial(lists.delete, name=name))
            if self.listing.view.scope.reading_list:
                await self.show_scope(EVERYTHING)
            self.say_done(f"Deleted the list {name}, but not its papers")
