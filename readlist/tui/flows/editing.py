"""Edits and deletes papers."""

from functools import partial

from readlist.library.papers import bibtex_editing, editing, marks
from readlist.model.entry import Entry
from readlist.model.errors import CancelledError, ReadlistError
from readlist.tui.browser import Browser
from readlist.tui.dialogs.edit_form import EditForm, changed
from readlist.tui.state.listing import Targets
from readlist.tui.ui import Ui


async def edit(ui: Ui, browser: Browser, entry: Entry) -> None:
    original = editing.field_texts(entry)
    check = partial(editing.check_names, entry=entry)
    form = EditForm(original, original, check)
    while texts := await ui.ask(form):
        if not (changes := changed(texts, original)):
            return
        try:
            await browser.change(editing.edit, entry.id, changes)
        except ReadlistError as error:
            form = EditForm(texts, original, check, str(error))
        else:
            ui.say_done(f"Changed {', '.join(changes)}")
            return


async def edit_bibtex(ui: Ui, browser: Browser, entry: Entry) -> None:
    """Open the entry in the user's editor until it is sound. A text that is given up is saved."""
    text = original = bibtex_editing.as_bibtex(entry)
    while True:
        try:
            if (text := ui.edit(text, ".bib")) != original:
                await browser.change(bibtex_editing.apply, entry, text)
                ui.say_done("Changed the entry")
            return
        except (ReadlistError, CancelledError) as error:
            if text == original:
                raise
            if not await ui.confirm("Edit as BibTeX", f"{error}\n\nGo back to your text?"):
                raise ui.rescued(error, text, ".bib") from error


async def delete(ui: Ui, browser: Browser, papers: Targets) -> None:
    question = f"Delete {papers.name} from the library, with any notes?"
    if await ui.confirm("Delete", f"{question}\n\nTo only put a paper aside, skip it."):
        await browser.change(marks.delete, papers.ids)
        ui.say_done(f"Deleted {papers.name}")
