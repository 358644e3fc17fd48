"""Takes the user through items one by one, with a way back to the last change."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from readlist.library import undo
from readlist.store.connection import Database
from readlist.tui.browser import Browser
from readlist.tui.ui import Ui

Item = TypeVar("Item")
Verdict = Callable[[Database], object] | str | None
"""A verdict is the change to make, "undo", "later", or None to stop."""


async def review(
    ui: Ui,
    browser: Browser,
    items: Sequence[Item],
    judge: Callable[[Item, str], Awaitable[Verdict]],
) -> int:
    """Have `judge` show each item with its position, and return the number of changes."""
    done: list[tuple[int, undo.StepInfo | None]] = []
    position = 0
    while position < len(items):
        verdict = await judge(items[position], f"{position + 1:,} of {len(items):,}")
        if verdict is None:
            break
        if verdict == "undo":
            if done:
                position, step = done.pop()
                await browser.threads.write(undo.take, "undo", expected=step)
            continue
        if callable(verdict):
            before = undo.next_step(browser.database, "undo")
            await browser.threads.write(verdict)
            if (step := undo.next_step(browser.database, "undo")) != before:
                done.append((position, step))
        position += 1
    else:
        # An extra y was meant for the review, and must not keep the paper behind it.
        ui.keys.drop_leading("yYx")
    await browser.reload()
    return len(done)
