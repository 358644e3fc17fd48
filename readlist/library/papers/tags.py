"""Renames, merges and deletes tags across the library."""

from readlist.library.papers import searches
from readlist.library.papers.marks import tag_name
from readlist.library.steps import step
from readlist.model.errors import ReadlistError
from readlist.model.query import Filter
from readlist.store import queries
from readlist.store.connection import Database, moment
from readlist.store.searching import filtering


def _tagged(database: Database, name: str) -> list[int]:
    papers = filtering.ordered(database, filtering.Conditions((Filter("tag", (name,)),)), "added")
    if not papers:
        raise ReadlistError(f"No paper has the tag “{name}”.")
    return papers


def rename(database: Database, old: str, new: str) -> bool:
    """Rename a tag. Return whether that merged it into one that existed."""
    old, new = tag_name(old), tag_name(new)
    with step(database) as writer:
        _tagged(database, old)
        others = {name.casefold() for name in queries.tag_sizes(database)} - {old.casefold()}
        writer.label = f"rename the tag {old} to {new}"
        writer.rename_tag(old, new)
        writer.log_tag_renaming(moment(), (old, new))
        searches.follow(database, writer, "tag", lambda value: renamed(value, old, new))
    return new.casefold() in others


def renamed(value: str, old: str, new: str) -> str:
    """Return what a value of `tag:` becomes when `old` is renamed to `new`."""
    return new if value.removeprefix("#").casefold() == old.casefold() else value


def delete(database: Database, name: str) -> int:
    """Take a tag off every paper, and return their number."""
    name = tag_name(name)
    with step(database) as writer:
        papers = _tagged(database, name)
        writer.label = f"delete the tag {name}"
        writer.remove_tag(name, papers)
    return len(papers)
