"""Writes a paper's note, in the app or in the user's editor."""

from readlist.library.papers import lookup, notes
from readlist.model.entry import Entry
from readlist.model.errors import CancelledError, ReadlistError
from readlist.tui.browser import Browser
from readlist.tui.dialogs.note_editor import NoteEditor
from readlist.tui.ui import Ui


async def write(ui: Ui, browser: Browser, entry: Entry) -> None:
    def save_draft(text: str) -> None:
        saving = browser.threads.write(notes.save_draft, entry.id, text, entry.note)
        ui.in_background(lambda: saving)

    if written := await ui.ask(NoteEditor(entry, save_draft)):
        await _save(ui, browser, entry, written.text)
        if written.wants_editor:
            await write_in_editor(ui, browser, lookup.all_of(browser.database, [entry.id])[0])


async def write_in_editor(ui: Ui, browser: Browser, entry: Entry) -> None:
    await _save(ui, browser, entry, ui.edit(entry.note, ".md"))


async def _save(ui: Ui, browser: Browser, entry: Entry, text: str) -> None:
    try:
        collided = await browser.threads.write(notes.set_note, entry.id, text, based_on=entry.note)
    except (ReadlistError, CancelledError) as error:
        if text == entry.note:
            raise
        raise ui.rescued(error, text, ".md") from error
    await browser.reload()
    if collided:
        ui.say(notes.CHANGED_ELSEWHERE, "warning")
    elif text.rstrip() != entry.note:
        ui.say_done("Note saved")
