"""Sends and receives what belongs to no paper and no list, each item as one fact."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from readlist.library.sync.document import LIBRARY
from readlist.library.sync.shared import Shared
from readlist.model.entry import is_rank
from readlist.model.errors import ReadlistError
from readlist.model.feeds import feed_named
from readlist.store import queries
from readlist.store.connection import Database
from readlist.text.display import one_line

if TYPE_CHECKING:
    from readlist.store.writing.writer import Writer


class _Collection(NamedTuple):
    """An item is a text, or a list whose first value names it."""

    items: Callable[[Database], Any]
    is_item: Callable[[Any], bool]
    add: Callable[["Writer", Any], None]
    remove: Callable[["Writer", Any], None]


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and value == one_line(value) != ""


def _is_feed(value: Any) -> bool:
    with suppress(ReadlistError):
        return _is_line(value) and bool(feed_named(value))
    return False


def _is_list(value: Any, *checks: Callable[[Any], bool]) -> bool:
    is_whole = isinstance(value, list) and len(value) == len(checks)
    return is_whole and all(check(part) for check, part in zip(checks, value, strict=True))


def _add_renaming(writer: "Writer", renaming: list[Any]) -> None:
    at, old, new = renaming
    writer.log_tag_renaming(at, (old, new))
    # The papers' own facts carry every renaming but a change of case.
    if old.casefold() == new.casefold():
        writer.rename_tag(old, new)


_COLLECTIONS = {
    "interest": _Collection(
        queries.interests,
        _is_line,
        lambda writer, text: writer.add_interests([text]),
        lambda writer, text: writer.remove_interest(text),
    ),
    "paused interest": _Collection(
        queries.paused_interests,
        _is_line,
        lambda writer, text: writer.pause_interest(text, True),
        lambda writer, text: writer.pause_interest(text, False),
    ),
    "feed": _Collection(
        queries.feeds,
        _is_feed,
        lambda writer, name: writer.follow(name),
        lambda writer, name: writer.unfollow(name),
    ),
    "search": _Collection(
        lambda database: map(list, queries.saved_searches(database).items()),
        lambda search: _is_list(search, _is_line, _is_line),
        lambda writer, search: writer.save_search(*search),
        lambda writer, search: writer.save_search(search[0], None),
    ),
    "renamed tag": _Collection(
        lambda database: map(list, queries.tag_renamings(database)),
        lambda renaming: _is_list(renaming, is_rank, _is_line, _is_line),
        _add_renaming,
        lambda writer, renaming: writer.log_tag_renaming(renaming[0], None),
    ),
}


def _name(item: Any) -> str:
    return str(item[0] if isinstance(item, list) else item).casefold()


def _differences(shared: Shared) -> Iterator[tuple[str, str, Any, Any]]:
    """Yield the kind and the name of each item that differs, and then ours and the shared one."""
    for kind, collection in _COLLECTIONS.items():
        facts = (fact.value for fact in shared.document.facts(LIBRARY, f"{kind}/").values())
        ours, theirs = (
            {_name(item): item for item in items if collection.is_item(item)}
            for items in (collection.items(shared.database), facts)
        )
        for name in sorted(ours.keys() | theirs.keys()):
            if ours.get(name) != theirs.get(name):
                yield kind, name, ours.get(name), theirs.get(name)


def send(shared: Shared) -> int:
    """Send the changes, and return their number."""
    differences = list(_differences(shared))
    for kind, name, ours, _ in differences:
        shared.document.put(LIBRARY, f"{kind}/{name}", ours)
    return len(differences)


def receive(shared: Shared, writer: "Callable[[], Writer]") -> int:
    """Make the library's items equal to the shared ones, and count those that changed."""
    changed = 0
    for kind, _, ours, theirs in _differences(shared):
        if ours:
            _COLLECTIONS[kind].remove(writer(), ours)
        if theirs:
            _COLLECTIONS[kind].add(writer(), theirs)
        changed += 1
    return changed
