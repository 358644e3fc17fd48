"""Reaches the user's terminal while an editor has captured the standard streams."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from readlist.model.errors import ReadlistError

_STREAMS = range(3)


@contextmanager
def on_the_terminal() -> Iterator[None]:
    """Point the standard streams at the terminal, and back again afterwards."""
    with ExitStack() as stack:
        try:
            terminals = _opened(stack)
        except OSError as error:
            raise ReadlistError(
                "This needs a terminal; in a script, use “search --keys”."
            ) from error
        for stream, terminal in zip(_STREAMS, terminals, strict=True):
            captured = os.dup(stream)
            stack.callback(os.close, captured)
            stack.callback(os.dup2, captured, stream)
            os.dup2(terminal, stream)
        yield


def _opened(stack: ExitStack) -> list[int]:
    """Return a descriptor of the terminal for each stream."""
    if sys.platform == "win32":
        keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
        stack.callback(os.close, keys)
        # Only a stream that was opened on the console writes Unicode to it.
        stack.callback(setattr, sys, "__stdout__", sys.__stdout__)
        sys.__stdout__ = stack.enter_context(os.fdopen(screen, "w", encoding="utf-8"))  # type: ignore[misc]
        return [keys, screen, screen]
    own = next(filter(os.isatty, _STREAMS), None)
    terminal = os.open("/dev/tty", os.O_RDWR) if own is None else os.dup(own)
    stack.callback(os.close, terminal)
    return [terminal for _ in _STREAMS]
