"""Saves the present search under a name, and removes saved searches."""

from readlist.library.papers import searches
from readlist.tui.browser import Browser
from readlist.tui.dialogs.prompt import Prompt, choice_of, names_or_new
from readlist.tui.state.view import EVERYTHING
from readlist.tui.ui import Ui


async def save(ui: Ui, browser: Browser) -> None:
    if not (query := browser.listing.view.text.strip()):
        ui.say(f"There is no search to save; {ui.key('search')} begins one.")
        return
    saved = browser.listing.counts.searches
    remarks = {name: f"replace {text}" for name, text in saved.items()}
    prompt = Prompt(
        "Save the search as",
        lambda typed: [name._replace(is_default=False) for name in names_or_new(typed, remarks)],
        remark=f"The sidebar will have “{query}”, for the whole library.",
    )
    if name := await ui.ask(prompt):
        await browser.change(searches.add, name, query)
        ui.say_done(f"Saved the search {name}")


async def remove(ui: Ui, browser: Browser) -> None:
    shown, saved = browser.listing.view.scope.value_of("saved"), browser.listing.counts.searches
    if not saved:
        ui.say(f"No search is saved; {ui.key('search_save')} saves one.")
    elif name := shown or await ui.ask(choice_of("Remove which search?", saved)):
        await browser.change(searches.remove, name)
        if shown:
            await browser.open_scope(EVERYTHING)
        ui.say_done(f"Removed the search {name}")
