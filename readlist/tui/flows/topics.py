"""Shows the view's topics, and opens or skips them."""

from dataclasses import replace

from readlist.library import undo
from readlist.library.insights import overview
from readlist.library.insights.interest_order import RankingSearcher
from readlist.library.papers import lookup
from readlist.model.query import Filter
from readlist.text.display import counted
from readlist.tui.browser import Browser
from readlist.tui.dialogs.topics import Topics
from readlist.tui.flows.triage import skip_unseen
from readlist.tui.state.view import Scope, View
from readlist.tui.ui import Ui

_EXAMPLES = 3


def _find(searcher: RankingSearcher, view: View) -> list[overview.Topic]:
    return overview.topics(searcher, searcher.search(view.query, "added").ids)


async def show(ui: Ui, browser: Browser) -> None:
    view = browser.listing.view
    await browser.threads.written()
    async with ui.progress("Finding topics"):
        found = await browser.threads.learning.read(_find, view)
    position, news = 0, ""
    skipped: list[tuple[int, overview.Topic, undo.StepInfo | None]] = []
    while found:
        firsts = (lookup.entries(browser.database, topic.ids[:_EXAMPLES]) for topic in found)
        examples = [[entry.work.headline for entry in entries] for entries in firsts]
        heading = f"Topics of {counted(sum(len(topic.ids) for topic in found), 'paper')}{news}"
        if (picked := await ui.ask(Topics(heading, found, examples, position))) is None:
            return
        if picked.action == "undo":
            if skipped:
                position, topic, step = skipped.pop()
                await browser.change(undo.take, "undo", expected=step)
                found.insert(position, topic)
            news = ""
            continue
        position, topic = picked.position, found[picked.position]
        scope = Scope(topic.label, (Filter.among(topic.ids),))
        if picked.action == "open":
            await browser.open_detour(replace(view, scope=scope, text=""))
            ui.say(f"{ui.key('clear')} goes back.")
            return
        if count := await skip_unseen(ui, browser, View("inbox", scope), f" on {topic.label}"):
            step = undo.next_step(browser.database, "undo")
            skipped.append((position, found.pop(position), step))
        news = f" · skipped {count:,}; u undoes" if count else " · those are all decided"
    # An extra x was meant for a topic, and must not skip the paper behind the map.
    ui.keys.drop_leading("x")
