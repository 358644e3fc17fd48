"""What an exporter is asked for, and what it gives back."""

from dataclasses import dataclass

from readlist.model.progress import Progress, quiet


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    abstracts: bool = False
    notes: bool = False
    heading: str | None = None
    numbered: bool = False
    """The order is the user's own, and worth showing."""
    progress: Progress = quiet


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    warnings: tuple[str, ...] = ()


def some_of(keys: list[str]) -> str:
    return ", ".join(keys[:3]) + (", …" if len(keys) > 3 else "")
