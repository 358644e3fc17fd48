"""What the user has marked in a paper."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from readlist.text.display import one_line, printable


class Highlight(NamedTuple):
    page: int
    """The first page is 1, whatever number it bears."""
    text: str = ""
    comment: str = ""
    color: str = ""
    """Such as #ffd400."""

    def __str__(self) -> str:
        parts = (self.text and f"“{self.text}”", one_line(self.comment))
        return f"p. {self.page}: {' — '.join(filter(None, parts))}"


def are_highlights(rows: Any) -> bool:
    """Tell whether JSON from outside is a list of highlights, each a list of its fields."""
    return isinstance(rows, list) and all(
        isinstance(row, list) and list(map(type, row)) == [int, str, str, str] for row in rows
    )


def cleaned(rows: Iterable[Any]) -> tuple[Highlight, ...]:
    """Make highlights of rows from outside, without their control characters."""
    return tuple(
        Highlight(page, one_line(text), printable(comment).strip(), one_line(color))
        for page, text, comment, color in rows
    )


def united(first: Iterable[Highlight], second: Iterable[Highlight]) -> tuple[Highlight, ...]:
    """Join two sets in the order of their pages. What both have is there once."""
    first = list(first)
    held = {highlight[:3] for highlight in first}
    fresh = [highlight for highlight in second if highlight[:3] not in held]
    if not (first and fresh):
        return (*first, *fresh)
    return tuple(sorted(first + fresh, key=lambda highlight: highlight.page))
