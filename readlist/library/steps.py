"""Makes one step of change in a library."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from readlist.model.entry import Entry
from readlist.model.progress import Progress, no_progress
from readlist.store.connection import Database
from readlist.text.display import counted, shorten

if TYPE_CHECKING:
    from readlist.store.writing.writer import Writer


def step(database: Database, progress: Progress = no_progress) -> AbstractContextManager["Writer"]:
    """Begin a transaction that becomes one step of undo. The first one loads SQLModel."""
    from readlist.store.writing.writer import writing

    return writing(database, progress)


def name_step(writer: "Writer", action: str, entries: Sequence[Entry], count: int = 0) -> None:
    """Label the step, with {} in `action` standing for the papers.

    With `count`, `entries` may hold only the first paper.
    """
    count = count or len(entries)
    papers = f"“{shorten(entries[0].work.headline, 40)}”" if count == 1 else counted(count, "paper")
    writer.label = action.replace("{}", papers, 1)
    writer.focus = entries[0].id if entries else None
