"""Adds papers to named lists, and reorders, renames and deletes those lists."""

from collections.abc import Sequence
from dataclasses import replace

from readlist.library.papers import lists
from readlist.model.entry import Entry
from readlist.text.display import counted, one_line
from readlist.tui.browser import Browser
from readlist.tui.dialogs.prompt import Prompt, Suggestion, choice_of, names_or_new
from readlist.tui.state.listing import Targets
from readlist.tui.state.view import EVERYTHING, Scope
from readlist.tui.ui import Ui


def _sizes(browser: Browser) -> dict[str, str]:
    return {name: counted(size, "paper") for name, size in browser.listing.counts.lists.items()}


async def _shown_or_chosen(
    ui: Ui, browser: Browser, heading: str, among: Sequence[str] | None = None
) -> str | None:
    if name := browser.listing.view.scope.reading_list:
        return name
    sizes = {name: size for name, size in _sizes(browser).items() if among is None or name in among}
    if not sizes:
        ui.say(f"No list here; {ui.key('list_add')} adds a paper to one.")
        return None
    return await ui.ask(choice_of(heading, sizes))


async def add(ui: Ui, browser: Browser, papers: Targets) -> None:
    def suggest(typed: str) -> list[Suggestion]:
        return names_or_new(typed, _sizes(browser), "list")

    remark = "Choose a list, or type the name of a new one."
    if name := await ui.ask(Prompt(f"Add {papers.name} to a list", suggest, remark=remark)):
        await browser.change(lists.add, name, papers.ids)
        browser.deselect(papers.ids)
        ui.say_done(f"Added to {name}")


async def remove(ui: Ui, browser: Browser, papers: Targets) -> None:
    among = papers.only.lists if papers.only else None
    if name := await _shown_or_chosen(ui, browser, "Take off which list?", among):
        await browser.change(lists.remove, name, papers.ids)
        browser.deselect(papers.ids)
        ui.say_done(f"Took {papers.name} off {name}")


async def move(ui: Ui, browser: Browser, entry: Entry, step: int) -> None:
    listing = browser.listing
    name = listing.view.query.reading_list
    if name is None or listing.view.order != "list":
        back, to_lists = ui.key("sort"), ui.key("sidebar")
        way = f"{back} gets back to it" if name else f"{to_lists} goes to the lists"
        ui.say(f"Only a list in its own order can be reordered; {way}.")
    elif neighbour := listing.entry(listing.cursor + step):
        position = lists.position_of(browser.database, name, neighbour.id)
        await browser.change(lists.move, name, entry.id, position)
        ui.say_done(f"Moved to position {position}")


async def rename(ui: Ui, browser: Browser) -> None:
    old = await _shown_or_chosen(ui, browser, "Rename which list?")
    if old and (new := await ui.ask(Prompt(f"Rename {old} to", text=old))):
        await browser.change(lists.rename, old, new)
        if (view := browser.listing.view).scope.reading_list:
            await browser.open(replace(view, scope=Scope.of_list(one_line(new))))
        ui.say_done(f"Renamed {old} to {new}")


async def delete(ui: Ui, browser: Browser) -> None:
    if name := await _shown_or_chosen(ui, browser, "Delete which list?"):
        await browser.change(lists.delete, name)
        if browser.listing.view.scope.reading_list:
            await browser.open_scope(EVERYTHING)
        ui.say_done(f"Deleted the list {name}, but not its papers")
