"""Opens a paper's PDF, which may have to be downloaded first."""

from contextlib import suppress

from readlist.library.pdfs import attachments
from readlist.model.entry import Entry
from readlist.model.errors import CancelledError
from readlist.tui.browser import Browser
from readlist.tui.ui import Ui


async def show(ui: Ui, browser: Browser, entry: Entry) -> None:
    activity = f"pdf {entry.id}"

    async def get_and_show() -> None:
        try:
            with suppress(CancelledError):
                run = browser.threads.run_apart
                path = await run(attachments.open_pdf, entry.id, ui.stop_at_quit)
                ui.say(f"Opened {path.name}")
        finally:
            ui.show_activity(activity, "")

    if not ui.activities.get(activity):
        ui.show_activity(activity, "Opening the PDF…" if entry.file else "Getting the PDF…")
        ui.in_background(get_and_show)
