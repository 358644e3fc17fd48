"""Lets long work report its progress."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[str, int, int], None]
"""It gets the stage, the number done and the total. It may raise to cancel the work."""


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore the progress."""


def tracked(
    items: Sequence[Item], stage: str, progress: Progress, every: int = 50
) -> Iterator[Item]:
    for index, item in enumerate(items):
        if index % every == 0:
            progress(stage, index, len(items))
        yield item


def batches(items: Sequence[Item], size: int = 2000) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
