"""Starts a sync, and asks for the shared folder the first time."""

from readlist.desktop import files
from readlist.library.sync import settings
from readlist.tui.browser import Browser
from readlist.tui.dialogs.prompt import PathPrompt
from readlist.tui.jobs.sync import Sync
from readlist.tui.ui import Ui


async def sync(ui: Ui, browser: Browser) -> None:
    if settings.folder_of(browser.database) is None:
        remark = "A folder that your machines share, such as ~/Dropbox/readlist."
        if not (typed := await ui.ask(PathPrompt("Sync through", remark))):
            return
        await browser.threads.write(settings.choose_folder, files.expanded(typed))
    # The user has asked, so a failure that was told before is told again.
    ui.job(Sync).report([])
    ui.job(Sync).request()
