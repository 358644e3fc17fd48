"""Edits text in the user's own editor."""

import os
import shlex
import tempfile

import click

from readlist.desktop.command_line import split_command
from readlist.model.errors import ReadlistError


def edit(text: str, suffix: str = ".md") -> str:
    """Return the text as the user left it in $VISUAL or $EDITOR."""
    try:
        # Click would drop the backslashes of a Windows path.
        command = split_command(os.environ.get("VISUAL") or os.environ.get("EDITOR", ""))
        data, editor = text.encode(errors="replace"), shlex.join(command) or None
        edited = click.edit(data, editor, require_save=False, extension=suffix)
    except (click.ClickException, OSError, ValueError) as error:
        raise ReadlistError(f"The editor failed, so nothing was changed: {error}.") from error
    return (edited or b"").decode("utf-8-sig", "replace")


def rescue(text: str, suffix: str = ".md") -> str:
    """Save a text that could not be stored to a temporary file, and return a message naming it."""
    try:
        with tempfile.NamedTemporaryFile(prefix="readlist-", suffix=suffix, delete=False) as file:
            file.write(text.encode(errors="replace"))
    except OSError:
        return f"Your text was: {text}"
    return f"Your text is in {file.name}."
