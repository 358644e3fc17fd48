"""Changes the reading queue and its order."""

from readlist.library.papers import queue
from readlist.model.entry import Entry
from readlist.search.searcher import Searcher
from readlist.tui.browser import Browser
from readlist.tui.state.listing import Targets
from readlist.tui.state.view import View
from readlist.tui.ui import Ui


async def put_first(ui: Ui, browser: Browser, papers: Targets) -> None:
    await browser.change(queue.put_first, papers.ids)
    browser.deselect(papers.ids)
    ui.say_done(f"First in the queue: {papers.name}")


async def take_out(ui: Ui, browser: Browser, papers: Targets) -> None:
    if not await browser.change(queue.take_out, papers.ids):
        ui.say(f"Not in the queue: {papers.name}")
        return
    browser.deselect(papers.ids)
    ui.say_done(f"Out of the queue, and still kept: {papers.name}")
    if browser.listing.view.tab == "next":
        await browser.move_past(papers.ids[-1])


def _position(searcher: Searcher, paper: int) -> int:
    return searcher.search(View("next").query, "queue").ids.index(paper) + 1


async def move(ui: Ui, browser: Browser, entry: Entry, step: int) -> None:
    """Move a paper past the next row that is still in the queue."""
    listing = browser.listing
    rows = range(listing.cursor + step, len(listing.ids) if step > 0 else -1, step)
    neighbours = (other for other in map(listing.entry, rows) if other and other.queued)
    if neighbour := next(neighbours, None):
        position = await browser.threads.read(_position, neighbour.id)
        await browser.change(queue.move, entry.id, position)
        ui.say_done(f"Moved to position {position}")
