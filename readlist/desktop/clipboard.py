"""Copies text, and says only what is known about whether that worked."""

import base64
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")

_PATIENCE_SECONDS = 3


class Copied(NamedTuple):
    confirmed: bool
    sent_to_terminal: bool

    def describe(self, what: str) -> str:
        if self.confirmed:
            return f"Copied {what}."
        if self.sent_to_terminal:
            return f"Asked the terminal to copy {what}; it cannot confirm that."
        return f"Could not copy {what}: there is no clipboard here."


def copy(text: str, write_to_terminal: Callable[[str], object] | None) -> Copied:
    """Blocks for up to a few seconds."""
    if copy_to_system(text):
        return Copied(confirmed=True, sent_to_terminal=False)
    if write_to_terminal is not None:
        write_to_terminal(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a")
    return Copied(confirmed=False, sent_to_terminal=write_to_terminal is not None)


def is_remote() -> bool:
    return any(name in os.environ for name in ("SSH_TTY", "SSH_CONNECTION"))


def copy_to_system(text: str) -> bool:
    """pyperclip can report a failure as success, so the text is read back."""
    import pyperclip

    def attempt() -> bool:
        pyperclip.copy(text)
        return pyperclip.paste().splitlines() == text.splitlines()

    return bool(_carefully(attempt))


def paste() -> str | None:
    """None if there is no clipboard to read."""
    import pyperclip

    return _carefully(lambda: pyperclip.paste())


def is_available() -> bool:
    return paste() is not None


def _carefully(attempt: Callable[[], Result]) -> Result | None:
    """pyperclip can hang. Over SSH, the system's clipboard is the wrong machine's."""
    import pyperclip

    if is_remote():
        return None
    results: list[Result] = []

    def run() -> None:
        with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
            results.append(attempt())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(_PATIENCE_SECONDS)
    return results[0] if results else None
