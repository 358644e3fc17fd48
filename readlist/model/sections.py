"""Lists form a tree by their names: "Thesis/Chapter 2" is a section of "Thesis"."""

from collections.abc import Iterable


def is_within(name: str, parent: str) -> bool:
    """Tell whether a list is `parent` itself, or one of its sections at any depth."""
    return f"{name.casefold()}/".startswith(f"{parent.casefold()}/")


def moved(name: str, old: str, new: str) -> str:
    """Return the name that a list has once `old` is renamed to `new`."""
    return "/".join([new, *name.split("/")[old.count("/") + 1 :]]) if is_within(name, old) else name


def lineage(name: str) -> list[str]:
    """Return the names from the top of the tree down to this one."""
    parts = name.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def tree(names: Iterable[str]) -> list[str]:
    """Put each list before its sections, and add the parents that are not lists themselves.

    The top level is sorted by name. Sections keep the order in which they first appear.
    """
    names = list(names)
    places: dict[str, int] = {}
    spellings = {name.casefold(): name for name in names}
    for ancestor in (ancestor for name in names for ancestor in lineage(name)):
        places.setdefault(ancestor.casefold(), len(places))
        spellings.setdefault(ancestor.casefold(), ancestor)

    def place(folded: str) -> tuple[str, list[int]]:
        top, *below = lineage(folded)
        return top, [places[section] for section in below]

    return [spellings[folded] for folded in sorted(places, key=place) if folded]
