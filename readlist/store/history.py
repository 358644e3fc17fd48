"""Finds the step that undo or redo would take, and what the last steps changed."""

from typing import Literal, NamedTuple

from readlist.store import state
from readlist.store.connection import Database

Direction = Literal["undo", "redo"]
BACKGROUND = "background"
"""The kind of a step that undo and redo pass over, such as a feed's update or a sync."""


class StepInfo(NamedTuple):
    id: int
    label: str
    kind: str
    actor: str
    paper_id: int | None


def next_step(database: Database, direction: Direction) -> StepInfo | None:
    which = "NOT undone ORDER BY id DESC" if direction == "undo" else "undone ORDER BY id"
    sql = f"SELECT id, label, kind, actor, paper_id FROM step WHERE kind != ? AND {which} LIMIT 1"
    rows = database.rows(sql, [BACKGROUND])
    return StepInfo(*rows[0]) if rows else None


def note_marked(database: Database, papers: list[int] | None) -> None:
    version = state.STEPS.get(database)
    state.MARKED.of(version % state.RECENT_STEPS).put(database, (version, papers))


def marked_since(database: Database, version: int) -> set[int] | None:
    """Return the papers whose own columns or tags changed, or None if anything else may have."""
    found, now = set(), state.STEPS.get(database)
    for step in range(version + 1, now + 1):
        noted, papers = state.MARKED.of(step % state.RECENT_STEPS).get(database)
        if noted != step or papers is None:
            return None
        found.update(papers)
    return found if version <= now else None
