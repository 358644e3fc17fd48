"""Goes through the likely duplicates."""

from functools import partial

from readlist.library.matching import duplicates
from readlist.library.papers import lookup
from readlist.text.display import counted
from readlist.tui.browser import Browser
from readlist.tui.dialogs.reviews import PairReview
from readlist.tui.flows.review import Verdict, review
from readlist.tui.ui import Ui


async def merge(ui: Ui, browser: Browser) -> None:
    async def judge(pair: duplicates.Pair, position: str) -> Verdict:
        left, right = pair.first.id, pair.second.id
        if len(both := lookup.entries(browser.database, [left, right])) < 2:
            return "later"
        answer = await ui.ask(PairReview(f"One paper? {position}: {pair.reason}", both))
        changes: dict[str | None, Verdict] = {
            "left": partial(duplicates.merge, keep=left, other=right),
            "right": partial(duplicates.merge, keep=right, other=left),
            "no": lambda database: duplicates.dismiss(database, left, right),
        }
        return changes.get(answer, answer)

    async with ui.progress("Looking for duplicates"):
        pairs = await browser.threads.query(duplicates.likely_pairs)
    if not pairs:
        ui.say("No likely duplicates.")
    elif count := await review(ui, browser, pairs, judge):
        ui.say(f"Settled {counted(count, 'pair')} · {ui.key('undo')} undoes the last")
