"""Edits text in the user's own editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from readlist.model.errors import ReadlistError, cause


def command() -> list[str]:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    chosen = chosen or next(filter(shutil.which, ("nano", "vi", "notepad")), None)
    try:
        parts = shlex.split(chosen or "", posix=os.name != "nt")
    except ValueError as error:
        raise ReadlistError(f"Cannot read the editor command “{chosen}”: {error}.") from error
    if not parts:
        raise ReadlistError("No editor found; set EDITOR to the one that you use.")
    return parts


@contextmanager
def edited(text: str) -> Iterator[str]:
    """Gives the edited text. If the block fails to store it, the file stays and is named."""
    editor = command()
    try:
        path = _temporary_file(text)
    except OSError as error:
        raise ReadlistError(f"Cannot make a file for the editor: {cause(error)}.") from error
    result = text
    try:
        try:
            status = subprocess.call([*editor, str(path)])
            result = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise ReadlistError(f"The editor “{editor[0]}” failed: {cause(error)}.") from error
        if status != 0:
            raise ReadlistError(f"The editor ended with status {status}, so nothing was changed.")
        yield result
    except ReadlistError as error:
        if result != text:
            raise ReadlistError(f"{error} What you wrote is in {path}.") from error
        path.unlink(missing_ok=True)
        raise
    path.unlink(missing_ok=True)


def rescue(text: str) -> str:
    """Puts a note that could not be stored somewhere safe, and says where."""
    try:
        return f"Your note is in {_temporary_file(text)}."
    except OSError:
        return f"Your note was: {text}"


def _temporary_file(text: str) -> Path:
    handle, name = tempfile.mkstemp(prefix="readlist-note-", suffix=".md")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
        file.write(text)
    return Path(name)
