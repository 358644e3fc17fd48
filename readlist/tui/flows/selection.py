"""Changes which papers are selected."""

from collections.abc import Iterable

from readlist.tui.browser import Browser
from readlist.tui.state.rows import load_rows
from readlist.tui.ui import Ui


def _select(ui: Ui, browser: Browser, ids: Iterable[int], anchor: int | None = None) -> None:
    browser.select(ids, anchor)
    hint = f"Keys now act on the selection; {ui.key('clear')} clears it."
    ui.say(hint if browser.listing.has_selection else "")


async def toggle(ui: Ui, browser: Browser) -> None:
    listing = browser.listing
    if listing.anchor is not None:
        _select(ui, browser, listing.selection())
    elif listing.current_id is not None:
        _select(ui, browser, listing.selected ^ {listing.current_id})


async def toggle_range(ui: Ui, browser: Browser) -> None:
    listing = browser.listing
    if listing.anchor is not None:
        _select(ui, browser, listing.selection())
    elif listing.current_id is not None:
        _select(ui, browser, listing.selected, listing.cursor)


async def toggle_all(ui: Ui, browser: Browser) -> None:
    """Select the view's papers, but not the decided rows that are still shown."""
    await browser.reload(whole=True)
    rows = await browser.threads.read(load_rows, browser.listing.view, None)
    everything = set(rows.ids).intersection(browser.listing.ids)
    _select(ui, browser, () if browser.listing.selected == everything else everything)
