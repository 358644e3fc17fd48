"""Opens a paper's page and its code."""

import asyncio

from readlist.desktop.browser import open_page, search_address
from readlist.model.entry import Entry
from readlist.model.fields import links_of
from readlist.text.sentences import sentences
from readlist.tui.browser import Browser
from readlist.tui.ui import Ui

_SEARCHED_WORDS = 20


async def page(ui: Ui, browser: Browser, entry: Entry) -> None:
    text = entry.work.abstract or entry.work.headline
    start, end = next(iter(sentences(text)), (0, len(text)))
    # A search engine knows an abstract's first words, but not our headline.
    phrase = entry.work.title or " ".join(text[start:end].split()[:_SEARCHED_WORDS])
    ui.in_background(_open, ui, entry.work.page or search_address(f'"{phrase}"'))


async def code(ui: Ui, browser: Browser, entry: Entry) -> None:
    if address := links_of(entry.work).get("code"):
        ui.in_background(_open, ui, address)
    else:
        ui.say("This paper has no link to code.")


async def _open(ui: Ui, address: str) -> None:
    if await asyncio.to_thread(open_page, address):
        ui.say(f"Opened {address}")
    else:
        ui.say("No browser could be opened here.", "warning")
        ui.toast(address, title="Open this yourself")
