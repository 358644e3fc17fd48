"""Changes tags, edits fields and deletes papers."""

from readlist.library.papers import editing, marks
from readlist.model.entry import Entry
from readlist.model.errors import ReadlistError
from readlist.tui.browser import Browser
from readlist.tui.dialogs.edit_form import EditForm
from readlist.tui.dialogs.tag_prompt import TagPrompt, parse_tags
from readlist.tui.state.listing import Targets
from readlist.tui.ui import Ui


async def tag(ui: Ui, browser: Browser, papers: Targets) -> None:
    known, held = list(browser.listing.counts.tags), papers.only.tags if papers.only else ()
    add, remove = parse_tags(await ui.ask(TagPrompt(f"Tag {papers.name}", known, held)) or "")
    if add or remove:
        await browser.change(marks.retag, papers.ids, add, remove)
        browser.deselect(papers.ids)
        ui.say_done(f"{'Tagged' if add else 'Untagged'} {papers.name}")


async def edit(ui: Ui, browser: Browser, entry: Entry) -> None:
    original = editing.field_texts(entry)
    form = EditForm(original, original)
    while (texts := await ui.ask(form)) and texts != original:
        changes = {name: text for name, text in texts.items() if text != original[name]}
        try:
            await browser.change(editing.edit, entry.id, changes)
        except ReadlistError as error:
            form = EditForm(texts, original, str(error))
        else:
            ui.say_done(f"Changed {', '.join(changes)}")
            return


async def delete(ui: Ui, browser: Browser, papers: Targets) -> None:
    question = f"Delete {papers.name} from the library, with any notes?"
    if await ui.confirm("Delete", f"{question}\n\nTo only put a paper aside, skip it."):
        await browser.change(marks.delete, papers.ids)
        ui.say_done(f"Deleted {papers.name}")
