"""Saves searches under names, and keeps them in step with renamed tags and lists."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from readlist.library.steps import step
from readlist.model.errors import ReadlistError
from readlist.search.parser import parse, with_values
from readlist.store.connection import Database
from readlist.store.queries import saved_searches as saved
from readlist.text.display import one_line

if TYPE_CHECKING:
    from readlist.store.writing.writer import Writer

__all__ = ["add", "follow", "needed_by", "remove", "saved", "unknown_in"]


def add(database: Database, name: str, query: str) -> None:
    """Save a search, replacing any other of that name."""
    name, query = one_line(name), one_line(query)
    if not (name and query):
        raise ReadlistError("A saved search needs a name and a query.")
    with step(database) as writer:
        if name.casefold() in needed_by(database, parse(query).values("saved", also_negated=True)):
            raise ReadlistError(f"The search “{name}” would refer to itself.")
        writer.label = f"save the search {name}"
        writer.save_search(name, query)


def remove(database: Database, name: str) -> None:
    with step(database) as writer:
        writer.label = f"remove the search {one_line(name)}"
        writer.save_search(one_line(name), None)
        if not writer.changed:
            raise ReadlistError(f"There is no saved search “{one_line(name)}”.")


def needed_by(database: Database, names: list[str]) -> dict[str, str | None]:
    """Return these searches and all that they refer to, by folded name, with None if gone."""
    queries = {name.casefold(): query for name, query in saved(database).items()}
    waiting, found = list(names), dict[str, str | None]()
    while waiting:
        if (name := waiting.pop().casefold()) not in found:
            found[name] = queries.get(name)
            waiting += parse(found[name] or "").values("saved", also_negated=True)
    return found


def unknown_in(database: Database, query: str) -> str:
    """Return a warning if a query needs a saved search that does not exist."""
    names = parse(query).values("saved", also_negated=True)
    for name, text in needed_by(database, names).items() if names else ():
        if text is None:
            from difflib import get_close_matches

            hints = (
                f" Did you mean {near}?" for near in get_close_matches(name, saved(database), 1)
            )
            return f"There is no saved search “{name}”.{''.join(hints)}"
    return ""


def follow(
    database: Database, writer: "Writer", filter: str, renamed: Callable[[str], str]
) -> None:
    """Rewrite the values of a filter in every saved search, as part of the step that renames."""
    for name, query in saved(database).items():
        writer.save_search(name, with_values(query, filter, renamed))
